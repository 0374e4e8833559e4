#!/bin/sh
# Learns the built-in Taglish model again: grammars/rebuild.sh DATA WORK
# grammars/README.md says what the folder DATA holds. Each step's result is kept in the folder WORK, and a step whose
# result is there is skipped, so a run that was stopped goes on. PARIRALA names the binary, and OUTPUT the file to write.
set -eu
here=$(realpath "$(dirname "$0")")
output=$here/taglish/taglish.grammar
. "$here/recipe/steps.sh"

learn() {
    "$PARIRALA" learn social.conllu "$data/social/written.conllu" "$here/../corpora/posts.conllu.gz" newscrawl.conllu \
        --extra english-web-treebank.conllu \
        --words "tl=$data/text/tagalog-word-counts.csv" \
        --words tl=tagalog-verb-forms.txt \
        --sample tl=wikipedia-tl.txt \
        --sample en=wikipedia-en.txt \
        --sample en=english-web-treebank.conllu \
        --words en=wamerican.txt \
        --sample "und=$data/other-languages/ceb.txt" \
        --sample "und=$data/other-languages/hil.txt" \
        --sample "und=$data/other-languages/ilo.txt" \
        --typed "$data/text/tweets.csv" \
        --typed "$data/text/tweets-2013.txt" \
        --typed "$data/text/reviews.csv" \
        "$@"
}

cut -f1 "$data/text/parallel-en-tl.tsv" > wikipedia-en.txt
cut -f2 "$data/text/parallel-en-tl.tsv" > wikipedia-tl.txt
cut -f2 "$data/text/tagalog-verb-forms.tsv" > tagalog-verb-forms.txt
# The card lists files by name alone.
ln -sf "$data/social/train.conllu" social.conllu
step newscrawl.conllu recipe retag "$data/taglish/train.conllu" social.conllu newscrawl.conllu
step english-web-treebank.conllu recipe english "$data/english/train.conllu" english-web-treebank.conllu

step lessons.conllu recipe lessons lessons.conllu newscrawl.conllu english-web-treebank.conllu \
    social.conllu "$data/social/written.conllu"
step lessons.npy recipe vectors lessons.conllu lessons.conllu
step teacher.pt recipe teacher lessons.conllu teacher.pt

# This grammar only splits words, which takes no training.
step rough.grammar learn --passes 1 --output rough.grammar
step posts.conllu recipe posts rough.grammar lessons.conllu posts.conllu \
    "$data/text/reviews.csv:review" "$data/text/tweets.csv:tweet" "$data/text/tweets-2013.txt"
step prose.conllu recipe posts rough.grammar lessons.conllu prose.conllu --most 10000 \
    "$data/text/parallel-en-tl.tsv" "$data/silver/literary.conllu" "$data/silver/tatoeba.conllu"
step posts.npy recipe vectors lessons.conllu posts.conllu
step prose.npy recipe vectors lessons.conllu prose.conllu
step silver-posts.conllu recipe label posts.conllu silver-posts.conllu teacher.pt
step silver-prose.conllu recipe label prose.conllu silver-prose.conllu teacher.pt --one-sentence

learn --silver silver-posts.conllu --silver silver-prose.conllu --passes 20 --prune 0.6 \
    --licence "CC BY-SA 4.0" \
    --credit "UD Tagalog-NewsCrawl: Or, Aquino, Miranda and their annotators (CC BY-SA 4.0)" \
    --credit "UD English-EWT: Silveira et al. (CC BY-SA 4.0)" \
    --credit "FiReCS reviews: Cosme and De Leon (CC BY 4.0)" \
    --credit "Philippine Languages Online Corpora, curated by J. M. Imperial, with Wikipedia translations by Nocon et al. and the PALITO corpus (LGPL)" \
    --credit "Tatoeba's contributors (CC BY 2.0 FR)" \
    --credit "PACUTE word counts (CC0)" \
    --credit "UniMorph Tagalog: J. White (CC BY-SA 3.0)" \
    --credit "SCOWL word list: Kevin Atkinson (permissive; Debian's wamerican)" \
    --credit "The trees of the social posts are model-labelled, and some of the posts are model-written" \
    --output "$output"
