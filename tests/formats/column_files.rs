//! CoNLL-U and tagged files.

use parirala::read::Options;
use parirala::write::Format;

use super::helpers::{conllu, read_as, refusal, sentences, utf16, written};
use crate::common::Scratch;

const TREEBANK: &str = "\
# newdoc
# sent_id = a1
# text = Ngayong  gabi!
1-2\tNgayong\t_\t_\t_\t_\t_\t_\t_\tSpacesAfter=\\s\\s
1\tNgayon\tngayon\tADV\tRBW\tDeixis=Prox\t3\tadvmod\t3:advmod\tGloss=now
2\t-ng\tna\tPART\t_\t_\t1\tcase\t_\t_
2.1\tay\t_\t_\t_\t_\t_\t_\t3:cop\t_
3\tgabi\tgabi\tNOUN\t_\t_\t0\troot\t_\tLang=tl|SpaceAfter=No
4\t!\t!\tPUNCT\t_\t_\t3\tpunct\t_\t_

";

#[test]
fn a_treebank_is_unchanged_by_a_round_trip() {
    assert_eq!(written(&sentences("t.conllu", TREEBANK), Format::Conllu), TREEBANK);
    let from_windows = utf16(&TREEBANK.trim_end().replace('\n', "\r\n"));
    assert_eq!(written(&sentences("t.conllu", from_windows), Format::Conllu), TREEBANK);
}

#[test]
fn a_treebanks_words_point_into_its_text() {
    let sentence = &sentences("t.conllu", TREEBANK)[0];
    assert_eq!(sentence.text, "Ngayong  gabi!");
    assert_eq!(
        sentence.words.iter().map(|word| word.range_char.clone()).collect::<Vec<_>>(),
        [0..6, 6..7, 9..13, 13..14]
    );
    assert_eq!(sentences("t.conllu", TREEBANK.replace("gabi!", "stale"))[0].text, "Ngayong gabi!");
}

#[test]
fn a_treebank_gets_only_what_it_lacked() {
    let mut read = sentences("t.conllu", TREEBANK);
    read[0].words.iter_mut().for_each(|word| _ = word.lang.get_or_insert("ceb".into()));
    let expected = TREEBANK.replace("Gloss", "Lang=ceb|Gloss").replace("case\t_\t_", "case\t_\tLang=ceb");
    assert_eq!(written(&read, Format::Conllu), expected.replace("punct\t_\t_", "punct\t_\tLang=ceb"));
}

#[test]
fn a_tree_in_a_comment_wins_and_is_rewritten_only_when_it_changes() {
    let words = conllu("Tara INTJ 0 root, na ADV 1 advmod");
    let file = format!("# constituency = (ROOT (FRAG (UH Tara) (RB na)))\n{words}");
    let mut read = sentences("t.conllu", &file);
    assert_eq!(written(&read, Format::Labelled), "[FRAG Tara na]\n");
    assert_eq!(written(&read, Format::Conllu), file);
    read[0].tree = sentences("t.brackets", "[S Tara na]").remove(0).tree;
    assert_eq!(written(&read, Format::Conllu), format!("# constituency = (S (INTJ Tara) (ADV na))\n{words}"));
}

#[test]
fn faults_in_a_treebank_have_line_numbers_and_spoil_one_sentence() {
    let good = conllu("Tara INTJ 0 root");
    let range = "1-2\tab\t_\t_\t_\t_\t_\t_\t_\t_\n";
    for (bad, message) in [
        (format!("{range}{}", conllu("a X 0 root")), "3: the range lacks word 2"),
        (format!("{range}\n"), "3: the range lacks word 1"),
        (conllu("a X 0 root, b X 3 dep, c X 2 dep"), "5: the heads form a cycle through word 3"),
        (conllu("a X 1 dep"), "3: the heads form a cycle through word 1"),
        (conllu("a X 0 root, b X 7 dep"), "4: the head is word 7, but the sentence has 2 words"),
        (conllu("a X 0 root, b X _ _"), "4: this word has no head, but others in its sentence do"),
        (conllu("a X one root"), "3: the head `one` is not a word number"),
        (good.replace('\t', " "), "3: expected 10 columns with tabs between them, found 1"),
        (good.replace("\n\n", "\n") + &good, "4: the words start again at 1; put a blank line between sentences"),
        (
            format!("# constituency = (S (A a) (B b))\n{good}"),
            "3: the comment is not one tree over the 1 words below it",
        ),
    ] {
        let outcomes = read_as(Format::Brackets, "t.conllu", format!("{good}{bad}{good}"));
        assert_eq!(outcomes, ["[Tara]", &format!("t.conllu:{message}"), "[Tara]"]);
    }
}

#[test]
fn every_way_to_mark_a_language_in_misc() {
    for (misc, language) in [
        ("Lang=tl", Some("tl")),
        ("SpaceAfter=No|CSID=DE", Some("de")),
        ("LangO=Fy", Some("fy")),
        ("hi", Some("hi")),
        ("CSID=LANG3|Lang=en", Some("en")),
        ("Lang=tr|CSID=MIXED", Some("mixed")),
        ("lango=fy", Some("fy")),
        ("univ", Some("univ")),
        ("GTtags=N,Pl|PxSg3|Acc|N", None),
        ("Lang=qtd", Some("mixed")),
        ("CSID=OTHER", Some("other")),
        ("Gloss=x", None),
    ] {
        let line = format!("1\ta\t_\tX\t_\t_\t_\t_\t_\t{misc}");
        assert_eq!(sentences("t.conllu", line)[0].words[0].lang.as_deref(), language, "{misc}");
    }
}

#[test]
fn codes_are_renamed_in_any_format() {
    let scratch = Scratch::new();
    scratch.write("t.tsv", "so\tlang1\nsí\tLANG2\npo\t_\n!\t_\n").write("t.conllu", TREEBANK);
    let renamed =
        |file, format| scratch.run(&["convert", file, "-f", format, "--rename", "lang1=en,lang2=es,tl=ceb,_=tl"]).ok();
    assert_eq!(renamed("t.tsv", "tagged"), "so\ten\nsí\tes\npo\ttl\n!\t_\n\n");
    assert!(renamed("t.conllu", "conllu").contains("root\t_\tLang=ceb|SpaceAfter=No\n"));
}

#[test]
fn a_treebank_gets_the_lemmas_and_heads_that_it_lacked() {
    let mut read = sentences("t.conllu", "1\tKumain\t_\tVERB\t_\t_\t_\t_\t_\t_\n");
    read[0].words[0].lemma = Some("kain".into());
    read[0].dependencies = sentences("t.conllu", conllu("a X 0 root")).remove(0).dependencies;
    assert_eq!(written(&read, Format::Conllu), "1\tKumain\tkain\tVERB\t_\t_\t0\troot\t_\t_\n\n");
}

#[test]
fn a_hashtag_and_an_underscore_are_words() {
    let file = "#WalangPasok\ttl\tNOUN\n_\tother\tX\ntoday\ten\tADV";
    assert_eq!(read_as(Format::Tagged, "t.tsv", file), [file]);
}

#[test]
fn tagged_files_as_people_save_them() {
    let clean = "Nice\ten\tADJ\n,\tother\tPUNCT\nkuya\ttl\tNOUN";
    for variant in [
        "Nice\tE\tadj\n,\tother\tpunct\nkuya\tT\tn\n",
        "Nice\te\tPOS-adj\n,\tOTHER\tPUNCT\nkuya\tt\tPOS-N\n",
        "Word\tLanguage\tPOS\nNice\tEN\tAdj\n,\tother\tPUNCT\nkuya\tTL\tN\n",
        "My corpus\t\t\n\t\t\nword\tlang\ttag\r\nNice \ten\tADJ\t\r\n\",\"\tother\tPUNCT\r\nkuya\ttl\tNOUN\r\n\t\t\r\n",
        "id\tPOS\tLanguage\tToken\n1\tADJ\ten\tNice\n2\tPUNCT\tother\t,\n3\tNOUN\ttl\tkuya\n",
        "\n\n# sent_id = 1\nNice\ten\tADJ\n,\tother\tPUNCT\nkuya\ttl\tNOUN\n\n\n",
    ] {
        assert_eq!(read_as(Format::Tagged, "t.tsv", variant), [clean], "{variant}");
    }
}

#[test]
fn a_heading_of_tagged_words_never_becomes_a_word() {
    let rows = "Kain\ttl\nna\ttl\nplease\ten\n";
    let clean = read_as(Format::Tagged, "a.tsv", rows);
    for header in ["word\tlabel\n", "Token\tTag\n", "Data\t\nword\tlang\n"] {
        assert_eq!(read_as(Format::Tagged, "a.tsv", format!("{header}{rows}")), clean, "{header}");
    }
    assert_eq!(read_as(Format::Tagged, "a.tsv", format!("word\tlanguage\n{rows}").replace('\t', ";")), clean);
    for (header, line) in [("mot\tlangue\n", 1), ("Values\t\n", 1), ("word\tlanguage\ntext\tcode\n", 2)] {
        let message = refusal("a.tsv", format!("{header}{rows}"), &Options::default());
        assert!(message.contains(&format!("line {line} has no language code")), "{message}");
    }
    assert_eq!(sentences("a.tsv", format!("Hi\t_\n{rows}"))[0].words.len(), 4);
}

#[test]
fn another_tag_set_is_kept_as_it_is() {
    let file = "en\tes\tPREP\nla\tes\tART\ncasa\tes\tNC";
    assert_eq!(read_as(Format::Tagged, "t.tsv", file), [file]);
}

#[test]
fn a_bad_line_in_a_tagged_file_spoils_one_sentence() {
    let outcomes = read_as(Format::Text, "t.tsv", "a\ttl\n\nb\ttl\nc tl\nd\ttl\n\ne\t4\n\nf\ten\n");
    let messages =
        ["t.tsv:4: expected a word, a tab and a language, not `c tl`", "t.tsv:7: `4` is not a language code"];
    assert_eq!(outcomes, ["a", messages[0], messages[1], "f"]);
}

#[test]
fn a_table_of_texts_is_not_taken_for_tagged_words() {
    for table in [
        "run\tVB\ndog\tNN\n",
        "Ang ganda\tpos\nPangit naman\tneg\n",
        "aso\tNOUN\n",
        "1\ttl\tKain tayo sa labas\n2\ten\tSee you later\n",
        "1\ttl\tSalamat\n2\ten\tThanks\n",
        "ana\ttl\tKain tayo\n",
    ] {
        assert!(refusal("t.tsv", table, &Options::default()).contains("(Column)"), "{table}");
    }
}

#[test]
fn the_tags_of_names_are_not_taken_for_languages() {
    assert!(refusal("t.conll", "si\tO\nAna\tB-PER\ndaw\tO\n", &Options::default()).contains("tags of names"));
}
