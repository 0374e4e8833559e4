//! The `tagged` format: a word a line, and a blank line after each sentence.

use rustc_hash::{FxHashMap, FxHashSet};

use super::codes::{are_universal, is_language_code, language_code, universal_tag};
use super::comments::Comments;
use super::lines::{Line, Lines, excerpt, sentence_at, separated};
use super::penn::is_penn_tag;
use crate::formats::columns::{Column, same_name};
use crate::sentence::switch::is_language;
use crate::sentence::tags::is_upos;
use crate::sentence::{check_length, codes};
use crate::{Error, Item, Name, Remedy, Result, Sentence, Word};

/// Bounds the memory for line endings, in number and in bytes each.
const MAX_KNOWN: usize = 500;

pub(super) fn read(mut lines: Lines) -> Result<impl Iterator<Item = Result<Item>>> {
    let preview = lines.preview(|line| line.contains('\t'));
    let mut layout = Layout::find(&preview)?;
    layout.check_first_row(&preview)?;
    let mut words = Vec::new();
    Ok(std::iter::from_fn(move || next_sentence(&mut lines, &mut layout, &mut words)))
}

/// Whether these first lines are tagged words.
pub(super) fn fits(preview: &[Line]) -> bool {
    // A second cell of any one word would do for a file that is known to be tagged.
    Layout::find(preview).is_ok_and(|layout| {
        let codes = preview.iter().filter(|&&line| !layout.passes_over(line)).map(|line| layout.cells(line.text)[1]);
        codes.clone().filter(|code| !code.is_empty() && is_short_code(code)).count() * 2 > codes.count()
    })
}

/// Whether a cell is a code such as `tl`, `other` or `lang1`, and not just any word.
fn is_short_code(cell: &str) -> bool {
    cell.len() <= 3 || !is_language(cell) || cell.strip_prefix("lang").is_some_and(|number| number.len() == 1)
}

/// Whether a file that is named as tagged words shows it by its header or its codes.
pub(super) fn is_confirmed(preview: &[Line]) -> bool {
    Layout::find(preview).is_ok_and(|layout| layout.header.is_some()) || fits(preview)
}

/// Whether these first lines would be tagged words in two languages, if their spaces were tabs.
pub(super) fn has_spaces_for_tabs(preview: &[Line]) -> bool {
    let codes = preview.iter().filter(|line| !line.text.starts_with("# ")).map(|line| {
        let cells: Vec<&str> = line.text.split_ascii_whitespace().take(4).collect();
        let code = language_code(cells.get(1).filter(|_| cells.len() < 4 && !line.text.contains('\t'))?);
        (codes::is_common(&code) || code.starts_with("lang") || !is_language(&code)).then_some(code)
    });
    let codes: Vec<Name> = codes.collect::<Option<_>>().unwrap_or_default();
    let languages: FxHashSet<&Name> = codes.iter().filter(|code| is_language(code)).collect();
    codes.len() > 3 && languages.len() > 1
}

fn next_sentence(lines: &mut Lines, layout: &mut Layout, words: &mut Vec<Word>) -> Option<Result<Item>> {
    let (mut first_line, mut comments) = (None, Comments::default());
    let block = lines.block(|line| {
        if layout.passes_over(line) {
            if line.text.starts_with("# ") {
                comments.add(line.text)?;
            }
            return Ok(false);
        }
        first_line.get_or_insert(line.number);
        layout.add_word(line.text, words).map(|()| true)
    })?;
    // The sentence gets a list of exactly its size, and the grown one stays for the next.
    let mut own = Vec::with_capacity(words.len());
    own.append(words);
    Some(
        block
            .and_then(|line| sentence_at(first_line.unwrap_or(line), Ok(comments.describe(Sentence::from_words(own))))),
    )
}

/// Which column holds what, as the first lines show.
#[derive(Default)]
struct Layout {
    /// The header's line number and text.
    header: Option<(u64, String)>,
    word: usize,
    language: usize,
    tag: Option<usize>,
    has_universal_tags: bool,
    /// The language and tag that each line ending, from the first tab on, has come to. A file has few of them.
    known: FxHashMap<Box<str>, (Option<Name>, Option<Name>)>,
}

impl Layout {
    fn find(preview: &[Line]) -> Result<Self> {
        let plain = Self { header: None, word: 0, language: 1, tag: Some(2), ..Self::default() };
        let first_row = preview.iter().find(|line| line.text.trim_end().contains('\t'));
        let mut layout = first_row.and_then(|&line| Self::from_header(line)).unwrap_or(plain);

        let rows = preview.iter().filter(|&&line| !layout.passes_over(line));
        let rows: Vec<[&str; 3]> = rows.map(|line| layout.cells(line.text)).collect();
        let is_word_and_language = |[form, language, _]: &[&str; 3]| {
            let is_code = is_language_code(language) && !is_upos(language) && !is_penn_tag(language);
            // Without a header, a long word such as `positive` is more likely a table's label than a language.
            let is_short = layout.header.is_some() || language.len() <= 7;
            !form.contains(' ') && !is_upos(form) && ((is_code && is_short) || *language == "_")
        };
        // Posts with a number and a language before them start as tagged words do.
        let holds_text = |[form, _, tag]: &&[&str; 3]| tag.contains(' ') || form.split(' ').count() > 2;
        let is_numbered = rows.len() > 1
            && rows.iter().all(|[form, ..]| form.ends_with(|c: char| c.is_ascii_digit()))
            && rows.iter().any(|[.., tag]| tag.contains(char::is_lowercase) && universal_tag(tag).is_none());
        let is_headed_text =
            layout.header.as_ref().is_some_and(|(_, header)| Column::Text.is_headed(layout.cells(header)[0]));
        let texts = rows.iter().filter(holds_text).count();
        let is_table = is_numbered || texts * 3 > rows.len() || (is_headed_text && texts > 0);
        if rows.iter().any(|[_, language, _]| language.starts_with("B-")) {
            return Err(Error::unsuitable(
                "the column of languages holds the tags of names or chunks, such as `B-PER`",
            ));
        }
        if is_table || rows.iter().filter(|row| is_word_and_language(row)).count() * 2 < rows.len() {
            let cause = "the lines are not a word, a tab and a language code, so this may be a table of texts";
            return Err(Error::unsuitable(cause).remedied_by(Remedy::Column));
        }
        layout.has_universal_tags = are_universal(&rows.iter().map(|[.., tag]| *tag).collect::<Vec<_>>());
        Ok(layout)
    }

    fn from_header(line: Line) -> Option<Self> {
        let names: Vec<Name> = separated(line.text, b'\t').map(|cell| unquoted(cell.trim())).collect();
        // Shared tasks call the language a label or a tag.
        let is_label = |name: &Name| same_name(name, "label") || same_name(name, "tag");
        let label = || (Column::Word.is_headed(&names[0]) && is_label(names.get(1)?)).then_some(1);
        let language = Column::Language.find(&names).or_else(label)?;
        let word = Column::Word
            .find(&names)
            .or(Column::Text.find(&names))
            .or(names.iter().position(|name| same_name(name, "data")))
            .unwrap_or(0);
        let tag = Column::Tag.find(&names).filter(|&tag| tag != language).or(((word, language) == (0, 1)).then_some(2));
        let header = Some(line.owned());
        (word != language).then_some(Self { header, word, language, tag, ..Self::default() })
    }

    /// Refuses a first row that is unlike all the others, since a heading would become a word and a language.
    fn check_first_row(&self, preview: &[Line]) -> Result<()> {
        let rows: Vec<&Line> = preview.iter().filter(|&&line| !self.passes_over(line)).collect();
        let has_code =
            |line: &&Line| matches!(self.cells(line.text)[1], code if !code.is_empty() && is_short_code(code));
        match rows.as_slice() {
            [first, rest @ ..]
                if self.word(first.text).is_ok() && !has_code(first) && rest.len() > 2 && rest.iter().all(has_code) =>
            {
                Err(Error::unsuitable(format!(
                    "line {} has no language code, so it may be a heading; head the columns `word` and `language` \
                     in one row, or put `_` for a word whose language is open",
                    first.number
                )))
            }
            _ => Ok(()),
        }
    }

    /// Whether a line is a title, the header (again, where files were joined) or a comment.
    fn passes_over(&self, line: Line) -> bool {
        self.header.as_ref().is_some_and(|(number, text)| line.number <= *number || line.text == text)
            || (line.text.starts_with("# ") && !line.text.trim_end().contains('\t'))
    }

    fn cells<'t>(&self, line: &'t str) -> [&'t str; 3] {
        let mut cells = [""; 3];
        for (column, cell) in separated(line, b'\t').enumerate() {
            if column == self.word {
                cells[0] = cell.trim_ascii();
            } else if column == self.language {
                cells[1] = cell.trim_ascii().trim_matches('"');
            } else if Some(column) == self.tag {
                cells[2] = cell.trim_ascii();
            }
        }
        cells
    }

    fn add_word(&mut self, line: &str, words: &mut Vec<Word>) -> Result<()> {
        let (first, rest) = line.split_at(line.bytes().position(|byte| byte == b'\t').unwrap_or(line.len()));
        match self.known.get(rest) {
            Some((lang, pos)) if !first.trim_ascii().is_empty() => {
                words.push(Word { lang: lang.clone(), pos: pos.clone(), ..Word::new(unquoted(first.trim_ascii())) });
            }
            _ => {
                let word = self.word(line)?;
                if self.word == 0 && self.known.len() < MAX_KNOWN && rest.len() < MAX_KNOWN {
                    self.known.insert(rest.into(), (word.lang.clone(), word.pos.clone()));
                }
                words.push(word);
            }
        }
        check_length(words.len())
    }

    fn word(&self, line: &str) -> Result<Word> {
        let [form, language, tag] = self.cells(line);
        // A spreadsheet pads a title with tabs. It must not pass for a word whose language is left open.
        let is_title = language.is_empty() && form.contains(' ');
        if form.is_empty() || is_title || !line.contains('\t') {
            return Err(Error::malformed(format!("expected a word, a tab and a language, not {}", excerpt(line))));
        }
        let lang = match language {
            "" | "_" => None,
            code if is_language_code(code) => Some(language_code(code)),
            other => return Err(Error::malformed(format!("{} is not a language code", excerpt(other)))),
        };
        let given = (!matches!(tag, "" | "_")).then(|| unquoted(tag));
        let universal = given.as_deref().filter(|_| self.has_universal_tags).and_then(universal_tag);
        Ok(Word { lang, pos: universal.map(Name::from).or(given), ..Word::new(unquoted(form)) })
    }
}

/// A cell without the quotes that spreadsheets put around `,` and `"`.
fn unquoted(cell: &str) -> Name {
    match cell.as_bytes() {
        [b'"', _, .., b'"'] => cell[1..cell.len() - 1].replace("\"\"", "\"").into(),
        _ => cell.into(),
    }
}
