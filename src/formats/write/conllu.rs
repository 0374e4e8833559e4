//! CoNLL-U. A sentence from a treebank keeps its lines, and gets only what they lacked.

use super::surface::{is_split_off, push_text, touch};
use crate::formats::columns::cell_text;
use crate::formats::escape::{push_number, push_on_one_line, push_unspaced};
use crate::formats::read::conllu::fields::{Fields, Id, MISC, TREE_COMMENT, UNSET, UPOS, XPOS, comment};
use crate::formats::read::conllu::given_tree;
use crate::sentence::Dependency;
use crate::sentence::tags::{MIXED, OTHER, is_upos};
use crate::{Sentence, Word};

pub fn write(sentence: &Sentence, out: &mut String) {
    let start = out.len();
    if sentence.treebank_lines.as_deref().and_then(|lines| fill_in(lines, sentence, out)).is_none() {
        out.truncate(start);
        push_comments(sentence, out);
        push_words(sentence, out);
    }
}

/// Copies `lines`, adding missing tags, languages and phrases. `None` if the words are no longer theirs.
fn fill_in(lines: &str, sentence: &Sentence, out: &mut String) -> Option<()> {
    let mut words = sentence.words.iter();
    let mut is_tree_written = false;
    // The words before this index get their language from a range's line.
    let mut covered = 0;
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
            out.push_str(line);
        } else {
            let fields = Fields::parse(line).ok()?;
            match fields.id().ok()? {
                Id::Word(index) => {
                    let word = words.next().filter(|word| word.form == fields.form())?;
                    push_filled(&fields, word, index < covered, out);
                }
                Id::Range(range) if fields.language().is_some() => {
                    covered = range.end;
                    out.push_str(line);
                }
                Id::Range(_) | Id::EmptyNode => out.push_str(line),
            }
        }
        out.push('\n');
    }
    words.next().is_none().then_some(())
}

fn push_filled(fields: &Fields, word: &Word, has_language: bool, out: &mut String) {
    let new_tag = word.pos.as_deref().filter(|_| fields.tag().is_none());
    for (column, field) in fields.0[..MISC].iter().enumerate() {
        match new_tag {
            Some(tag) if column == if is_upos(tag) { UPOS } else { XPOS } => push_unspaced(tag, out),
            _ => out.push_str(field),
        }
        out.push('\t');
    }
    let new_language = word.lang.as_deref().filter(|_| !has_language && fields.language().is_none());
    push_misc(new_language, fields.0[MISC], out);
}

fn push_comments(sentence: &Sentence, out: &mut String) {
    if sentence.follows_a_text() {
        out.push_str("# newdoc\n");
    }
    let columns = sentence.origin.columns.as_deref().unwrap_or_default();
    if !columns.iter().any(|(name, _)| name == "sent_id") {
        // The offset tells apart the sentences of one record.
        out.push_str("# sent_id = ");
        push_number(sentence.origin.record, out);
        push_offset(sentence, out);
        out.push('\n');
    }
    for (name, value) in columns {
        out.push_str(if matches!(name.as_str(), "text" | TREE_COMMENT) { "# input_" } else { "# " });
        push_on_one_line(&name.replace('=', "_"), out);
        out.push_str(" = ");
        push_on_one_line(&cell_text(value), out);
        if name == "sent_id" {
            push_offset(sentence, out);
        }
        out.truncate(out.trim_end().len());
        out.push('\n');
    }
    out.push_str("# text = ");
    push_text(&sentence.words, out);
    out.push('\n');
    push_tree_unless_derived(sentence, out);
}

fn push_offset(sentence: &Sentence, out: &mut String) {
    if let Some(first) = sentence.words.first().filter(|first| first.range_char.start > 0) {
        out.push('-');
        push_number(first.range_char.start, out);
    }
}

/// A reader needs no comment where it will derive the same phrases from the heads.
fn push_tree_unless_derived(sentence: &Sentence, out: &mut String) {
    let derived = || sentence.dependencies.as_ref()?.to_tree(&sentence.words).ok();
    if sentence.tree.is_some() && sentence.tree != derived() {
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

fn push_words(sentence: &Sentence, out: &mut String) {
    let arcs = sentence.dependencies.as_ref().map(|dependencies| &dependencies.arcs);
    let arcs = arcs.filter(|arcs| arcs.len() == sentence.words.len());
    let mut index = 0;
    for token in sentence.words.chunk_by(is_split_off) {
        let end = index + token.len();
        let is_touched = sentence.words.get(end).is_some_and(|next| touch(&sentence.words[end - 1], next));
        let mut spacing = if is_touched { "SpaceAfter=No" } else { UNSET };
        if token.len() > 1 {
            push_number(index + 1, out);
            out.push('-');
            push_number(end, out);
            out.push('\t');
            push_text(token, out);
            out.extend(["\t_\t_\t_\t_\t_\t_\t_\t", std::mem::replace(&mut spacing, UNSET), "\n"]);
        }
        for word in token {
            push_word(index, word, arcs.map(|arcs| &arcs[index]), out);
            push_misc(word.lang.as_deref(), spacing, out);
            out.push('\n');
            index += 1;
        }
    }
}

/// Appends all but the last field.
fn push_word(index: usize, word: &Word, arc: Option<&Dependency>, out: &mut String) {
    push_number(index + 1, out);
    out.push('\t');
    push_on_one_line(&word.form, out);
    let tag = word.pos.as_deref().unwrap_or(UNSET);
    let (before, after) = if is_upos(tag) { ("\t_\t", "\t_\t_\t") } else { ("\t_\t_\t", "\t_\t") };
    out.push_str(before);
    push_unspaced(tag, out);
    out.push_str(after);
    let Some(arc) = arc else { return out.push_str("_\t_\t_\t") };
    push_number(arc.head.map_or(0, |head| head + 1), out);
    out.push('\t');
    push_unspaced(&arc.relation, out);
    out.push_str("\t_\t");
}

/// UD allows only ISO 639 codes in `Lang`. The rest is marked as its code-switching treebanks mark it.
fn push_misc(language: Option<&str>, others: &str, out: &mut String) {
    match language {
        None => return out.push_str(others),
        Some(MIXED) => out.push_str("CSID=MIXED|Lang=qtd"),
        Some(OTHER) => out.push_str("CSID=OTHER"),
        Some(code) => {
            let is_iso = matches!(code.len(), 2 | 3) && code.bytes().all(|byte| byte.is_ascii_lowercase());
            out.push_str(if is_iso { "Lang=" } else { "CSID=" });
            push_unspaced(code, out);
        }
    }
    if others != UNSET {
        out.extend(["|", others]);
    }
}
