#!/bin/sh
# Learns the built-in Spanish-English model again: grammars/es-en/rebuild.sh DATA WORK
# It works as ../rebuild.sh does, and the README beside it says what the folder DATA holds.
set -eu
here=$(realpath "$(dirname "$0")/..")
output=$here/es-en/es-en.grammar
spanish_words=$(realpath "${SPANISH_WORDS:-/usr/share/dict/spanish}")
[ -f "$spanish_words" ] || { echo "$spanish_words is missing: install Debian's wspanish" >&2; exit 1; }
. "$here/recipe/steps.sh"

# The card lists files by name alone.
ln -sf "$data/spanish-english/train.conllu" miami.conllu
ln -sf "$data/english/train.conllu" english-web-treebank.conllu
ln -sf "$spanish_words" wspanish.txt
for name in coser gsd pud; do
    step "spoken-$name.conllu" recipe speech es "$data/spanish-english/spanish-$name.conllu" miami.conllu "spoken-$name.conllu"
done
step spoken-ewt.conllu recipe speech en english-web-treebank.conllu miami.conllu spoken-ewt.conllu --words 75000
step commands.conllu recipe commands commands.conllu wspanish.txt wamerican.txt

# The Taglish posts have English as people type it, and Tagalog, which this model should not take for Spanish.
words_of_posts() {
    gzip -dc "$here/../corpora/posts.conllu.gz" | cat - "$data/social/written.conllu" |
        awk -F '\t' -v mark="Lang=$1" 'index($10, mark) && $4 != "PROPN" { print tolower($2) }'
}
words_of_posts en > posts-en.txt
words_of_posts tl > posts-tl.txt

"$PARIRALA" learn miami.conllu "$here/../corpora/utterances.conllu.gz" \
    --extra spoken-coser.conllu --extra spoken-gsd.conllu --extra spoken-pud.conllu --extra commands.conllu \
    --extra spoken-ewt.conllu \
    --words es=wspanish.txt \
    --words en=wamerican.txt \
    --sample en=english-web-treebank.conllu \
    --sample en=posts-en.txt \
    --sample und=posts-tl.txt \
    --passes 20 \
    --licence "CC BY-SA 4.0" \
    --credit "Bangor Miami corpus: Deuchar et al., as in UD Spanish_English-Miami (CC BY-SA 4.0)" \
    --credit "UD Spanish-GSD and Spanish-COSER (CC BY-SA 4.0), and Spanish-PUD (CC BY-SA 3.0): their contributors" \
    --credit "UD English-EWT: Silveira et al. (CC BY-SA 4.0)" \
    --credit "SCOWL word list: Kevin Atkinson (permissive; Debian's wamerican)" \
    --credit "Debian's wspanish word list (public domain)" \
    --credit "The trees of the mixed utterances are model-labelled, and some of the utterances are model-written" \
    --output "$output"
