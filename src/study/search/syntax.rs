//! How a pattern is written.
//!
//! ```text
//! pattern     = node [relations]
//! node        = ["!"] description {"|" description}
//! description = (["@"] (name | quoted | regex) | "__" | "(" pattern ")" | language) {language}
//! language    = "{" ["!"] ("switch" | ["has" | "own"] code {"|" code}) "}"
//! relations   = all {"|" all}
//! all         = relation {["&"] relation}
//! relation    = ["!"] (symbol node | "[" relations "]" | "(" relations ")")
//! ```

use regex::Regex;

use super::condition::{Condition, LabelTest};
use super::cursor::Cursor;
use super::language::LanguageTest;
use super::relation::{Link, Relation, SYMBOLS, Steps};
use crate::{Name, Result};

/// Parsing and matching recurse once for each level of brackets.
const MOST_LEVELS: usize = 50;

pub(super) fn parse(text: &str) -> Result<Condition> {
    let mut parser = Parser { cursor: Cursor::new(text), level: 0 };
    let condition = parser.pattern()?;
    if parser.cursor.peek().is_some() {
        return Err(parser.unexpected("a relation, such as < or $"));
    }
    Ok(condition)
}

struct Parser<'t> {
    cursor: Cursor<'t>,
    level: usize,
}

impl Parser<'_> {
    fn pattern(&mut self) -> Result<Condition> {
        let node = self.node()?;
        if !starts_relation(self.cursor.rest()) {
            return Ok(node);
        }
        Ok(Condition::All(vec![node, self.relations()?]))
    }

    fn node(&mut self) -> Result<Condition> {
        let negated = self.cursor.eat("!");
        // As in Tregex, `!` and `@` hold for all the alternatives.
        let mut base = false;
        let mut alternatives = vec![self.description(&mut base)?];
        while self.cursor.rest().strip_prefix('|').is_some_and(|after| !starts_relation(after)) {
            self.cursor.eat("|");
            alternatives.push(self.description(&mut base)?);
        }
        Ok(Condition::joined(alternatives, Condition::Either).negated_if(negated))
    }

    fn description(&mut self, base: &mut bool) -> Result<Condition> {
        *base |= self.cursor.eat("@");
        let label = |test| Condition::Label { test, base: *base };
        let mut parts = match self.cursor.peek() {
            Some('{') => Vec::new(),
            Some('(') => vec![self.bracketed(')', Self::pattern)?],
            Some('/') => vec![label(LabelTest::Contains(self.regex()?))],
            Some('"') => vec![label(LabelTest::Equals(self.quoted()?))],
            _ => match self.cursor.name() {
                "" => return Err(self.unexpected("a label, a word, /a regex/ or __ (put punctuation in \"quotes\")")),
                "__" | "*" => vec![Condition::Anything],
                name => vec![label(LabelTest::Equals(name.into()))],
            },
        };
        while self.cursor.peek() == Some('{') {
            parts.push(self.bracketed('}', Self::language)?);
        }
        Ok(Condition::joined(parts, Condition::All))
    }

    fn regex(&mut self) -> Result<Regex> {
        let start = self.cursor;
        Regex::new(self.cursor.delimited('/')?).map_err(|error| {
            // The library's own message repeats the expression; its last line is the cause.
            let message = error.to_string();
            let cause = message.lines().last().unwrap_or_default().trim_start_matches("error: ");
            start.fault(&format!("bad regular expression: {cause}"))
        })
    }

    fn quoted(&mut self) -> Result<Name> {
        let mut chars = self.cursor.delimited('"')?.chars();
        Ok(std::iter::from_fn(|| chars.next().and_then(|c| if c == '\\' { chars.next() } else { Some(c) })).collect())
    }

    fn language(&mut self) -> Result<Condition> {
        let negated = self.cursor.eat("!");
        let start = self.cursor;
        let test = match self.cursor.name() {
            "switch" => LanguageTest::Switch,
            "has" => LanguageTest::Has(self.codes()?),
            "own" => LanguageTest::Own(self.codes()?),
            _ => {
                self.cursor = start;
                LanguageTest::All(self.codes()?)
            }
        };
        Ok(Condition::Language(test).negated_if(negated))
    }

    fn codes(&mut self) -> Result<Vec<Name>> {
        let mut codes = Vec::new();
        while codes.is_empty() || self.cursor.eat("|") {
            match self.cursor.name() {
                "" => return Err(self.cursor.fault("expected a language, as in {en}, {has en}, {own en} or {switch}")),
                code => codes.push(code.into()),
            }
        }
        Ok(codes)
    }

    fn relations(&mut self) -> Result<Condition> {
        let mut alternatives = Vec::new();
        while alternatives.is_empty() || self.cursor.eat("|") {
            let mut all = vec![self.relation()?];
            while self.cursor.eat("&") || starts_relation(self.cursor.rest()) {
                all.push(self.relation()?);
            }
            alternatives.push(Condition::joined(all, Condition::All));
        }
        Ok(Condition::joined(alternatives, Condition::Either))
    }

    fn relation(&mut self) -> Result<Condition> {
        let negated = self.cursor.eat("!");
        let condition = match self.cursor.peek() {
            Some('[') => self.bracketed(']', Self::relations)?,
            Some('(') => self.bracketed(')', Self::relations)?,
            _ => {
                let (relation, through) = self.symbol()?;
                Condition::Related { relation, through: through.map(Box::new), target: Box::new(self.node()?) }
            }
        };
        Ok(condition.negated_if(negated))
    }

    /// A relation's symbol, with the description in `<+(VP)`.
    fn symbol(&mut self) -> Result<(Relation, Option<Condition>)> {
        let start = self.cursor;
        for (sign, relation) in [("<", Relation::From as fn(_, _) -> _), (">", Relation::To)] {
            if self.cursor.eat(sign) {
                if self.cursor.touches("+(") {
                    self.cursor.eat("+");
                    return Ok((relation(Link::Parent, Steps::Any), Some(self.bracketed(')', Self::pattern)?)));
                }
                if let Some(place) = self.cursor.integer() {
                    let place = place.parse().ok().filter(|&place| place != 0);
                    let place =
                        place.ok_or_else(|| start.fault("children are numbered from 1, or from -1 backwards"))?;
                    return Ok((relation(Link::ParentOfChild(place), Steps::One), None));
                }
            }
            self.cursor = start;
        }
        let known = SYMBOLS.iter().find(|(symbol, _)| self.cursor.eat(symbol));
        let (_, relation) = known.ok_or_else(|| self.unexpected("a relation, such as < or $"))?;
        if self.cursor.touches("+(") {
            return Err(start.fault("only < and > take a chain, as in <+(VP)"));
        }
        Ok((*relation, None))
    }

    /// What `inside` parses, between the bracket at the cursor and `close`.
    fn bracketed(&mut self, close: char, inside: fn(&mut Self) -> Result<Condition>) -> Result<Condition> {
        let open = self.cursor;
        self.level += 1;
        if self.level > MOST_LEVELS {
            return Err(open.fault(&format!("brackets may nest at most {MOST_LEVELS} deep")));
        }
        self.cursor.advance();
        let condition = inside(self)?;
        match self.cursor.peek() {
            Some(next) if next == close => self.cursor.advance(),
            Some(_) => return Err(self.unexpected(&close.to_string())),
            None => return Err(open.fault("this bracket is never closed")),
        }
        self.level -= 1;
        Ok(condition)
    }

    /// Says so when the fault is a part of Tregex that is left out.
    fn unexpected(&self, expected: &str) -> crate::Error {
        self.cursor.fault(&match self.cursor.peek() {
            Some('=' | '~') => "named nodes and back-references are not supported".to_owned(),
            Some('#') => "relations to a phrase's head are not supported".to_owned(),
            Some(':' | ';') => "give one pattern at a time".to_owned(),
            _ => format!("expected {expected}"),
        })
    }
}

fn starts_relation(text: &str) -> bool {
    // No more than the deepest nesting is skipped, so that a run of brackets takes linear time.
    let mut marks = text.char_indices().filter(|(_, c)| !c.is_whitespace()).take(2 * MOST_LEVELS + 2);
    let first = marks.find(|(_, c)| !matches!(c, '!' | '('));
    first.is_some_and(|(at, c)| c == '[' || SYMBOLS.iter().any(|(symbol, _)| text[at..].starts_with(symbol)))
}
