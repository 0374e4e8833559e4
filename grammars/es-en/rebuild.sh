#!/bin/sh
# Learns the built-in Spanish-English model again: grammars/es-en/rebuild.sh DATA WORK
# It works as ../rebuild.sh does, and the README beside it says what the folder DATA holds.
set -eu
here=$(realpath "$(dirname "$0")/..")
output=$here/es-en/es-en.grammar
spanish_words=$(realpath "${SPANISH_WORDS:-/usr/share/dict/spanish}")
[ -f "$spanish_words" ] || { echo "$spanish_words is missing: install Debian's wspanish" >&2; exit 1; }
. "$here/recipe/steps.sh"

learn() {
    "$PARIRALA" learn miami.conllu utterances.conllu more-utterances.conllu \
        --extra spoken-coser.conllu --extra spoken-gsd.conllu --extra spoken-pud.conllu --extra commands.conllu \
        --extra spoken-ewt.conllu \
        --words es=wspanish.txt \
        --words en=wamerican.txt \
        --sample en=english-web-treebank.conllu \
        --sample en=lemmas-en.txt \
        --sample en=posts-en.txt \
        --sample und=posts-tl.txt \
        "$@"
}

# spoken NAME LANGUAGE TREEBANK [OPTION...]
spoken() {
    name=spoken-$1.conllu language=$2 treebank=$3
    shift 3
    recipe speech "$language" "$treebank" "$data/spanish-english/train.conllu" "$name" "$@" && recipe miami "$name" "$name"
}

# The treebanks that were made like speech start with the sentences that were most like it.
first_sentences() {
    awk -v count="$1" 'BEGIN { RS = ""; ORS = "\n\n" } NR <= count' "$2"
}

# The card lists files by name alone.
ln -sf "$data/english/train.conllu" english-web-treebank.conllu
ln -sf "$spanish_words" wspanish.txt
gzip -dc "$here/../corpora/conversations.txt.gz" > conversations.txt
step miami.conllu recipe miami "$data/spanish-english/train.conllu" miami.conllu
for each in utterances more-utterances; do
    gzip -dc "$here/../corpora/$each.conllu.gz" > as-labelled.conllu
    step "$each.conllu" recipe miami as-labelled.conllu "$each.conllu"
done
for each in coser gsd pud; do
    step "spoken-$each.conllu" spoken "$each" es "$data/spanish-english/spanish-$each.conllu"
done
step spoken-ewt.conllu spoken ewt en english-web-treebank.conllu --words 75000
step commands.conllu recipe commands commands.conllu wspanish.txt wamerican.txt

# The Taglish posts have English as people type it, and Tagalog, which this model should not take for Spanish.
words_of_posts() {
    gzip -dc "$here/../corpora/posts.conllu.gz" | cat - "$data/social/written.conllu" |
        awk -F '\t' -v mark="Lang=$1" 'index($10, mark) && $4 != "PROPN" { print tolower($2) }'
}
words_of_posts en > posts-en.txt
words_of_posts tl > posts-tl.txt
# English text may have only `retired`, where Spanish text has `retire`.
awk -F '\t' '$4 ~ /^(NOUN|VERB)$/ && tolower($2) != $3 { print $3 }' english-web-treebank.conllu > lemmas-en.txt

first_sentences 1500 spoken-ewt.conllu > some-ewt.conllu
first_sentences 400 spoken-gsd.conllu > some-gsd.conllu
set --
for each in miami utterances spoken-coser some-ewt some-gsd; do
    step "$each.npy" recipe vectors miami.conllu "$each.conllu"
    set -- "$@" "$each.conllu"
done
step teacher.pt recipe teacher "$@" teacher.pt --language es

# This grammar only splits words, which takes no training.
step rough.grammar learn --passes 1 --output rough.grammar
step conversations.conllu recipe marked rough.grammar conversations.txt conversations.conllu
step conversations.npy recipe vectors miami.conllu conversations.conllu
step silver.conllu recipe label conversations.conllu silver.conllu teacher.pt --one-sentence --keep-languages
recipe unaccented < silver.conllu > silver-unaccented.conllu

learn --silver silver.conllu --silver silver-unaccented.conllu --passes 16 \
    --licence "CC BY-SA 4.0" \
    --credit "Bangor Miami corpus: Deuchar et al., as in UD Spanish_English-Miami (CC BY-SA 4.0)" \
    --credit "UD Spanish-GSD and Spanish-COSER (CC BY-SA 4.0), and Spanish-PUD (CC BY-SA 3.0): their contributors" \
    --credit "UD English-EWT: Silveira et al. (CC BY-SA 4.0)" \
    --credit "SCOWL word list: Kevin Atkinson (permissive; Debian's wamerican)" \
    --credit "Debian's wspanish word list (public domain)" \
    --credit "The trees of the mixed utterances are model-labelled, and some of the utterances are model-written" \
    --output "$output"
