//! CoNLL-U. A sentence from a treebank keeps its lines, and gets only what they lacked.

use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::surface::{is_split_off, push_text};
use crate::formats::columns::cell_text;
use crate::formats::escape::{is_plain, is_space, push_number, push_on_one_line, push_unspaced, push_with_tabs};
use crate::formats::read::comments::comment;
use crate::formats::read::conllu::fields::{
    Fields, HEAD, Id, LEMMA, MISC, RELATION, TREE_COMMENT, UNSET, UPOS, XPOS, language_mark,
};
use crate::formats::read::conllu::given_tree;
use crate::sentence::codes::short_code;
use crate::sentence::switch::is_language;
use crate::sentence::tags::{MIXED, OTHER, is_upos};
use crate::sentence::{Dependency, Kind, Opening};
use crate::{Name, Sentence, Tree, Word};

pub(super) fn write(sentence: &Sentence, out: &mut String) {
    let start = out.len();
    if sentence.treebank_lines.as_deref().and_then(|lines| fill_in(lines, sentence, out)).is_none() {
        out.truncate(start);
        push_comments(sentence, out);
        push_words(sentence, out);
    }
    // UD requires composed accents.
    if !out[start..].is_ascii() && !is_nfc(&out[start..]) {
        let decomposed = out.split_off(start);
        out.extend(decomposed.nfc());
    }
}

/// Copies `lines`, adding what they lack. `None` if the words are no longer theirs.
fn fill_in(lines: &str, sentence: &Sentence, out: &mut String) -> Option<()> {
    if sentence.follows_a_text() && !sentence.has_comment("newdoc") {
        out.push_str("# newdoc\n");
    }
    let mut words = sentence.words.iter();
    let mut is_tree_written = false;
    // The words before this index get their language from a range's line.
    let (mut covered, mut range_language) = (0, None);
    for line in lines.lines().filter(|line| !line.is_empty()) {
        let is_comment = line.starts_with('#');
        let old_tree = comment(line).filter(|(name, _)| *name == TREE_COMMENT).map(|(_, tree)| tree);
        if let Some(old_tree) = old_tree {
            is_tree_written = true;
            if sentence.tree.is_some() && given_tree(old_tree, 1, sentence.words.len()).ok() != sentence.tree {
                push_tree_comment(sentence, out);
                continue;
            }
        } else if !is_comment && !std::mem::replace(&mut is_tree_written, true) {
            push_tree_unless_derived(sentence, out);
        }
        if is_comment {
            push_with_tabs(line, out);
        } else {
            let fields = Fields::parse(line).ok()?;
            match fields.id().ok()? {
                Id::Word(index) => {
                    let word = words.next().filter(|word| word.form == fields.form())?;
                    let given = fields.language().or_else(|| range_language.clone().filter(|_| index < covered));
                    push_filled(&fields, word, sentence.arcs().get(index), word.lang != given, out);
                }
                Id::Range(range) if fields.language().is_some() => {
                    (covered, range_language) = (range.end, fields.language());
                    push_with_tabs(line, out);
                }
                Id::Range(_) | Id::EmptyNode => push_with_tabs(line, out),
            }
        }
        out.push('\n');
    }
    words.next().is_none().then_some(())
}

fn push_filled(fields: &Fields, word: &Word, arc: Option<&Dependency>, has_new_language: bool, out: &mut String) {
    for (column, field) in fields.0[..MISC].iter().enumerate() {
        match column {
            UPOS | XPOS if fields.tag().is_some() => push_on_one_line(field, out),
            LEMMA | UPOS | XPOS | HEAD | RELATION if *field == UNSET => push_annotation(column, word, arc, out),
            _ => push_on_one_line(field, out),
        }
        out.push('\t');
    }
    let Some(language) = word.lang.as_deref().filter(|_| has_new_language) else {
        return push_on_one_line(fields.0[MISC], out);
    };
    push_language(language, out);
    for item in fields.0[MISC].split('|').filter(|&item| item != UNSET && language_mark(item).is_none()) {
        out.push('|');
        push_on_one_line(item, out);
    }
}

/// Appends one of the fields between FORM and MISC.
#[inline(always)]
fn push_annotation(column: usize, word: &Word, arc: Option<&Dependency>, out: &mut String) {
    match (column, word.pos.as_deref(), arc) {
        (LEMMA, ..) => push_field(word.lemma.as_deref().unwrap_or(UNSET), out),
        (UPOS | XPOS, Some(tag), _) if is_upos(tag) == (column == UPOS) => push_unspaced(tag, out),
        (HEAD, _, Some(arc)) => push_number(arc.head.map_or(0, |head| head + 1), out),
        (RELATION, _, Some(arc)) => push_unspaced(&arc.relation, out),
        _ => out.push_str(UNSET),
    }
}

/// A field may not be empty, start or end with a space, or have two in a row.
fn push_field(text: &str, out: &mut String) {
    if !text.is_empty() && is_plain(text, []) {
        return out.push_str(text);
    }
    let parts: Vec<&str> = text.split(is_space).filter(|part| !part.is_empty()).collect();
    push_on_one_line(&if parts.is_empty() { UNSET.into() } else { parts.join(" ") }, out);
}

fn push_comments(sentence: &Sentence, out: &mut String) {
    let columns = sentence.origin.columns.as_deref().unwrap_or_default();
    let carries = |opening: &str| columns.iter().any(|(name, _)| name.strip_suffix(" id") == Some(opening));
    if sentence.follows_a_text() && !carries("newdoc") {
        out.push_str("# newdoc\n");
    }
    if sentence.opens == Opening::Paragraph && !carries("newpar") {
        out.push_str("# newpar\n");
    }
    push_id(sentence, out);
    for (name, value) in columns.iter().filter(|(name, _)| name != "sent_id") {
        let is_reserved = matches!(name.trim(), "text" | TREE_COMMENT | "newdoc" | "newpar")
            || ["sent_id", "parallel_id"].iter().any(|reserved| name.trim().starts_with(reserved));
        out.push_str(if is_reserved { "# input_" } else { "# " });
        push_on_one_line(&name.replace('=', "_"), out);
        out.push_str(" = ");
        push_on_one_line(&cell_text(value), out);
        out.truncate(out.trim_end().len());
        out.push('\n');
    }
    out.push_str("# text =");
    let mut is_apart = true;
    for (token, is_touched) in tokens(&sentence.words) {
        if std::mem::replace(&mut is_apart, !is_touched) {
            out.push(' ');
        }
        push_token(token, out);
    }
    out.push('\n');
    push_tree_unless_derived(sentence, out);
}

fn push_id(sentence: &Sentence, out: &mut String) {
    let given = sentence.origin.columns.as_deref().unwrap_or_default().iter().find(|(name, _)| name == "sent_id");
    out.push_str("# sent_id = ");
    match given.map(|(_, id)| cell_text(id)).filter(|id| !id.trim().is_empty()) {
        Some(id) => push_unspaced(&id.trim().replace('/', "_"), out),
        None => push_number(sentence.origin.record, out),
    }
    // The offset tells apart the sentences of one record.
    if let Some(first) = sentence.words.first().filter(|first| first.range_char.start > 0) {
        out.push('-');
        push_number(first.range_char.start, out);
    }
    out.push('\n');
}

/// A reader needs no comment where it will derive the same phrases from the heads.
fn push_tree_unless_derived(sentence: &Sentence, out: &mut String) {
    let derived = || sentence.dependencies.as_ref()?.to_tree(&sentence.words).ok();
    // A parse has confidences, which no derived tree has.
    let is_parse = |tree: &Tree| tree.phrases().first().is_some_and(|top| top.confidence.is_some());
    if sentence.tree.as_ref().is_some_and(|tree| is_parse(tree) || sentence.tree != derived()) {
        push_tree_comment(sentence, out);
    }
}

fn push_tree_comment(sentence: &Sentence, out: &mut String) {
    if let Some(tree) = &sentence.tree {
        out.extend(["# ", TREE_COMMENT, " = "]);
        super::penn::write(&sentence.words, tree, out);
        out.push('\n');
    }
}

/// The words of each token, and whether the next follows with no space.
fn tokens(words: &[Word]) -> impl Iterator<Item = (&[Word], bool)> {
    let mut end = 0;
    words.chunk_by(is_split_off).map(move |token| {
        end += token.len();
        // An accent that starts a word would be composed with the letter before it, in the text alone.
        let next =
            words.get(end).filter(|next| !next.form.starts_with(|c: char| !c.is_ascii() && is_combining_mark(c)));
        (token, next.is_some_and(|next| words[end - 1].touches(next)))
    })
}

fn push_token(token: &[Word], out: &mut String) {
    if let [word] = token { push_field(&word.form, out) } else { push_text(token, out) }
}

fn push_words(sentence: &Sentence, out: &mut String) {
    let (mut index, arcs) = (0, sentence.arcs());
    for (token, is_touched) in tokens(&sentence.words) {
        if token.len() > 1 {
            push_number(index + 1, out);
            out.push('-');
            push_number(index + token.len(), out);
            out.push('\t');
            push_token(token, out);
            out.extend(["\t_\t_\t_\t_\t_\t_\t_\t", if is_touched { "SpaceAfter=No" } else { UNSET }, "\n"]);
        }
        for word in token {
            push_number(index + 1, out);
            out.push('\t');
            push_field(&word.form, out);
            for column in [LEMMA, UPOS, XPOS] {
                out.push('\t');
                push_annotation(column, word, None, out);
            }
            out.push_str("\t_\t");
            push_annotation(HEAD, word, arcs.get(index), out);
            out.push('\t');
            push_annotation(RELATION, word, arcs.get(index), out);
            out.push_str("\t_\t");
            push_misc(word, token.len() == 1, is_touched, out);
            out.push('\n');
            index += 1;
        }
    }
}

fn push_misc(word: &Word, is_token: bool, is_touched: bool, out: &mut String) {
    let start = out.len();
    if is_respelled(word, is_token) {
        out.push_str("CorrectForm=");
        push_field(&word.normal.replace('|', "_"), out);
        out.push('|');
    }
    if let Some(language) = &word.lang {
        push_language(language, out);
        out.push('|');
    }
    if is_token && is_touched {
        out.push_str("SpaceAfter=No|");
    }
    if out.len() == start { out.push_str(UNSET) } else { _ = out.pop() }
}

/// Whether the normal form differs in more than letter case, marks, and a letter shared with a clitic.
fn is_respelled(word: &Word, is_token: bool) -> bool {
    let letters = |text: &str| -> Name {
        if text.is_ascii() {
            return text.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect();
        }
        text.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
    };
    if word.kind != Kind::Letters || word.normal.is_empty() || word.normal.eq_ignore_ascii_case(&word.form) {
        return false;
    }
    let (typed, normal) = (letters(&word.form), letters(&word.normal));
    if is_token { normal != typed } else { !normal.starts_with(typed.as_str()) }
}

/// UD allows only a language's shortest ISO 639 code in `Lang`. The rest is marked as its code-switching treebanks mark it.
fn push_language(code: &str, out: &mut String) {
    match code {
        MIXED => out.push_str("CSID=MIXED"),
        OTHER => out.push_str("CSID=OTHER"),
        _ if matches!(code.len(), 2 | 3) && code.bytes().all(|byte| byte.is_ascii_lowercase()) && is_language(code) => {
            out.push_str("Lang=");
            out.push_str(short_code(code));
        }
        _ => {
            out.push_str("CSID=");
            push_unspaced(&code.replace('|', "_"), out);
        }
    }
}
