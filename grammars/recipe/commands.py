"""Writes Spanish commands with attached pronouns, such as `dímelo`, of which written treebanks have almost none."""

import argparse
from pathlib import Path

import conll
from conll import unaccented

# Each imperative has its stress marked, and is followed by its lemma unless that only adds an r.
VERBS = """dí=decir dá ház=hacer pón=poner tén=tener tráe ábre=abrir acuérda=acordar avísa ayúda bája bésa búsca cálla
    cámbia cóge cóme cómpra créa=creer cuénta=contar cuída déja díga=decir enséña envía escríbe=escribir escúcha espéra
    explíca fíja guárda imagína lláma lléva mánda míra muéstra=mostrar olvída pága pása perdóna píde=pedir pregúnta
    présta quéda quíta regála sáca siénta=sentar tóma"""
PRONOUNS = {"me": "yo", "te": "tú", "se": "él", "nos": "yo", "le": "él", "lo": "él", "la": "él", "los": "él"}
ENDINGS = "me", "te", "nos", "le", "lo", "la", "los", "me lo", "me la", "te lo", "se lo", "se la"


def command(verb: str, lemma: str, pronouns: list[str]) -> conll.Post:
    lines = [[f"1-{len(pronouns) + 1}", verb + "".join(pronouns), *"________"]]
    lines.append(["1", verb, lemma, "VERB", "_", "_", "0", "root", "_", "Lang=es"])
    for number, pronoun in enumerate(pronouns, 2):
        relation = "obj" if pronoun in ("lo", "la", "los") else "iobj"
        lines.append([str(number), pronoun, PRONOUNS[pronoun], "PRON", "_", "_", "1", relation, "_", "Lang=es"])
    return conll.Post(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("lists", type=Path, nargs="+", help="words that only look like commands, such as `tomate`")
    args = parser.parse_args()
    others = {word for path in args.lists for word in path.read_text(encoding="utf-8").split()} - {"dame", "dime"}
    commands = []
    for verb, _, lemma in (entry.partition("=") for entry in VERBS.split()):
        bare = unaccented(verb)
        for pronouns in map(str.split, ENDINGS):
            # An accent is written only where two syllables follow the stress.
            has_accent = len(pronouns) > 1 or sum(letter in "aeiou" for letter in bare) > 1
            for form in sorted({verb if has_accent else bare, bare}):
                if form + "".join(pronouns) not in others:
                    commands.append(command(form, lemma or bare + "r", pronouns))
    conll.write(args.output, commands)


if __name__ == "__main__":
    main()
