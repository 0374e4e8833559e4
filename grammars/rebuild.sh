#!/bin/sh
# Learns the built-in model again: grammars/rebuild.sh DATA [more flags for `parirala learn`]
# grammars/README.md says what the folder DATA holds. PARIRALA names the binary, and OUTPUT the file to write.
set -eu
data=${1:?give the folder that holds the training data}
shift
here=$(dirname "$0")
english_words=${ENGLISH_WORDS:-/usr/share/dict/american-english}
[ -f "$english_words" ] || { echo "$english_words is missing: install Debian's wamerican" >&2; exit 1; }
[ -n "${PARIRALA:-}" ] || cargo build --release --manifest-path "$here/../Cargo.toml"

columns=$(mktemp -d)
trap 'rm -r "$columns"' EXIT
cut -f1 "$data/text/parallel-en-tl.tsv" > "$columns/wikipedia-en.txt"
cut -f2 "$data/text/parallel-en-tl.tsv" > "$columns/wikipedia-tl.txt"
cut -f2 "$data/text/tagalog-verb-forms.tsv" > "$columns/tagalog-verb-forms.txt"
# Names would pass for English words, and possessives only cost bytes.
grep -v "[[:upper:]']" "$english_words" > "$columns/wamerican.txt"
# The card lists files by name alone.
ln -s "$(realpath "$data/taglish/train.conllu")" "$columns/newscrawl.conllu"
ln -s "$(realpath "$data/english/train.conllu")" "$columns/english-web-treebank.conllu"

for file in "$data"/silver/*.conllu; do
    set -- "$@" --silver "$file"
done
"${PARIRALA:-$here/../target/release/parirala}" learn "$columns/newscrawl.conllu" \
    --extra "$columns/english-web-treebank.conllu" \
    --words "tl=$data/text/tagalog-word-counts.csv" \
    --words "tl=$columns/tagalog-verb-forms.txt" \
    --sample "tl=$columns/wikipedia-tl.txt" \
    --sample "en=$columns/wikipedia-en.txt" \
    --sample "en=$columns/english-web-treebank.conllu" \
    --words "en=$columns/wamerican.txt" \
    --sample "und=$data/other-languages/ceb.txt" \
    --sample "und=$data/other-languages/hil.txt" \
    --sample "und=$data/other-languages/ilo.txt" \
    --typed "$data/text/tweets.csv" \
    --typed "$data/text/reviews.csv" \
    --licence "CC BY-SA 4.0" \
    --credit "UD Tagalog-NewsCrawl: Or, Aquino, Miranda and their annotators (CC BY-SA 4.0)" \
    --credit "UD English-EWT: Silveira et al. (CC BY-SA 4.0)" \
    --credit "FiReCS reviews: Cosme and De Leon (CC BY 4.0)" \
    --credit "Philippine Languages Online Corpora, curated by J. M. Imperial, with Wikipedia translations by Nocon et al. and the PALITO corpus (LGPL)" \
    --credit "Tatoeba's contributors (CC BY 2.0 FR)" \
    --credit "PACUTE word counts (CC0)" \
    --credit "UniMorph Tagalog: J. White (CC BY-SA 3.0)" \
    --credit "SCOWL word list: Kevin Atkinson (permissive; Debian's wamerican)" \
    --output "${OUTPUT:-$here/taglish.grammar}" "$@"
