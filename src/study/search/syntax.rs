//! How a pattern is written.
//!
//! ```text
//! pattern     = clause {" |" clause}
//! clause      = node [relations]
//! node        = ["!"] description {"|" description} ["=" name {test}]
//! description = (["@"] label | "__" | "(" pattern ")" | "[" pattern "]" | test) {test}
//! label       = name | quoted | regex
//! test        = "{" ["!"] ("switch" | ["has" | "own"] code {"|" code} | ("lemma" | "rel") label {"|" label}) "}"
//! relations   = all {"|" all}
//! all         = relation {["&"] relation}
//! relation    = ["!" | "?"] (symbol node | "[" relations "]" | "(" relations ")")
//! ```

use regex::Regex;

use super::condition::{Condition, LabelTest};
use super::cursor::Cursor;
use super::language::LanguageTest;
use super::relation::{Link, Relation, SYMBOLS, Steps};
use crate::{Name, Result};

/// Parsing and matching recurse once for each level of brackets.
const MOST_LEVELS: usize = 50;
/// Each match has a place for each name.
const MOST_NAMES: usize = 20;

/// The pattern's condition, and the names that it gives.
pub(super) fn parse(text: &str) -> Result<(Condition, Vec<Name>)> {
    let mut parser =
        Parser { cursor: Cursor::new(text), level: 0, among_relations: false, names: Vec::new(), given: Vec::new() };
    let condition = parser.pattern()?;
    if parser.cursor.peek().is_some() {
        return Err(parser.unexpected("a relation, such as < or $"));
    }
    Ok((condition, parser.names))
}

struct Parser<'t> {
    cursor: Cursor<'t>,
    level: usize,
    /// Whether the innermost brackets hold relations, so that no pattern can start in them.
    among_relations: bool,
    names: Vec<Name>,
    /// The names that are given on the way to the cursor. Alternatives may share one.
    given: Vec<usize>,
}

impl Parser<'_> {
    fn pattern(&mut self) -> Result<Condition> {
        self.inside(false, |parser| parser.alternatives(Self::clause, |_| true))
    }

    fn grouped_relations(&mut self) -> Result<Condition> {
        self.inside(true, Self::relations)
    }

    fn inside(&mut self, among_relations: bool, parse: fn(&mut Self) -> Result<Condition>) -> Result<Condition> {
        let outside = std::mem::replace(&mut self.among_relations, among_relations);
        parse(self).inspect(|_| self.among_relations = outside)
    }

    /// What `one` parses, as often as a `|` comes with what `goes_on` accepts after it.
    fn alternatives(
        &mut self,
        mut one: impl FnMut(&mut Self) -> Result<Condition>,
        goes_on: impl Fn(&Cursor) -> bool,
    ) -> Result<Condition> {
        let (before, mut given, mut parts) = (self.given.len(), Vec::new(), Vec::new());
        while parts.is_empty() || (self.cursor.peek() == Some('|') && goes_on(&self.cursor) && self.cursor.eat("|")) {
            parts.push(one(self)?);
            given.extend(self.given.drain(before..));
        }
        self.given.extend(given);
        Ok(Condition::joined(parts, Condition::Either))
    }

    fn clause(&mut self) -> Result<Condition> {
        let node = self.node()?;
        if !starts_relation(self.cursor.rest()) {
            return Ok(node);
        }
        Ok(Condition::All(vec![node, self.relations()?]))
    }

    fn node(&mut self) -> Result<Condition> {
        let start = self.cursor;
        let negated = self.cursor.eat("!");
        // As in Tregex, `!` and `@` hold for all the alternatives, and a `|` after a space joins whole patterns.
        let (mut base, among_relations) = (false, self.among_relations);
        let joins_labels =
            |cursor: &Cursor| (among_relations || cursor.touches("|")) && !starts_relation(&cursor.rest()[1..]);
        let description = self.alternatives(|parser| parser.description(&mut base), joins_labels)?;
        let mut parts = vec![negated_if(negated, description, start)?];
        if self.cursor.peek() == Some('=') && !self.cursor.rest().starts_with("==") {
            parts.push(self.name()?);
            self.tests(&mut parts)?;
        }
        Ok(Condition::joined(parts, Condition::All))
    }

    fn name(&mut self) -> Result<Condition> {
        let start = self.cursor;
        self.cursor.advance();
        let name = self.cursor.name();
        let index = self.names.iter().position(|known| known == name).unwrap_or(self.names.len());
        if name.is_empty() {
            return Err(self.cursor.fault("expected a name for the node"));
        } else if self.given.contains(&index) {
            return Err(start.fault("another node has this name, and back-references are not supported"));
        } else if index >= MOST_NAMES {
            return Err(start.fault(&format!("a pattern may have at most {MOST_NAMES} names")));
        }
        self.names.extend((index == self.names.len()).then(|| name.into()));
        self.given.push(index);
        Ok(Condition::Named(index))
    }

    fn description(&mut self, base: &mut bool) -> Result<Condition> {
        *base |= self.cursor.eat("@");
        let label = |test| Condition::Label { test, base: *base };
        let mut parts = match self.cursor.peek() {
            Some('{') => Vec::new(),
            Some('(') => vec![self.bracketed(')', Self::pattern)?],
            Some('[') => vec![self.bracketed(']', Self::pattern)?],
            Some('/') => vec![label(LabelTest::Contains(self.regex()?))],
            Some('"') => vec![label(LabelTest::Equals(self.quoted()?))],
            _ => match self.cursor.name() {
                "" => return Err(self.unexpected("a label, a word, /a regex/ or __ (put punctuation in \"quotes\")")),
                "__" | "*" => vec![Condition::Anything],
                name => vec![label(LabelTest::Equals(name.into()))],
            },
        };
        self.tests(&mut parts)?;
        Ok(Condition::joined(parts, Condition::All))
    }

    fn tests(&mut self, parts: &mut Vec<Condition>) -> Result<()> {
        while self.cursor.peek() == Some('{') {
            parts.push(self.bracketed('}', Self::test)?);
        }
        Ok(())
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

    fn test(&mut self) -> Result<Condition> {
        let negated = self.cursor.eat("!");
        let start = self.cursor;
        let test = match self.cursor.name() {
            "lemma" => self.alternatives(|parser| parser.value().map(Condition::Lemma), |_| true)?,
            "rel" | "relation" => self.alternatives(|parser| parser.value().map(Condition::Role), |_| true)?,
            "switch" => Condition::Language(LanguageTest::Switch),
            "has" => Condition::Language(LanguageTest::Has(self.codes()?)),
            "own" => Condition::Language(LanguageTest::Own(self.codes()?)),
            _ => {
                self.cursor = start;
                Condition::Language(LanguageTest::All(self.codes()?))
            }
        };
        negated_if(negated, test, start)
    }

    /// A lemma or relation. They are compared in lower case.
    fn value(&mut self) -> Result<LabelTest> {
        let value: Name = match self.cursor.peek() {
            Some('/') => return Ok(LabelTest::Contains(self.regex()?)),
            Some('"') => self.quoted()?,
            _ => self.cursor.subtyped_name().into(),
        };
        if value.is_empty() {
            return Err(self.cursor.fault("expected a value, as in {lemma bili} or {rel nsubj|obj}"));
        }
        Ok(LabelTest::Equals(value.to_lowercase()))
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
        let all = |parser: &mut Self| {
            let mut all = vec![parser.relation()?];
            while parser.cursor.eat("&") || starts_relation(parser.cursor.rest()) {
                all.push(parser.relation()?);
            }
            Ok(Condition::joined(all, Condition::All))
        };
        self.alternatives(all, |cursor| starts_relation(&cursor.rest()[1..]))
    }

    fn relation(&mut self) -> Result<Condition> {
        let start = self.cursor;
        let negated = self.cursor.eat("!");
        let is_optional = !negated && self.cursor.eat("?");
        let condition = match self.cursor.peek() {
            Some('[') => self.bracketed(']', Self::grouped_relations)?,
            Some('(') => self.bracketed(')', Self::grouped_relations)?,
            _ => {
                let (relation, through) = self.symbol()?;
                Condition::Related { relation, through: through.map(Box::new), target: Box::new(self.node()?) }
            }
        };
        if is_optional { Ok(Condition::Optional(condition.into())) } else { negated_if(negated, condition, start) }
    }

    /// A relation's symbol, with the description in `<+(VP)`.
    fn symbol(&mut self) -> Result<(Relation, Option<Condition>)> {
        let start = self.cursor;
        for (sign, relation) in [("<", Relation::From as fn(_, _) -> _), (">", Relation::To)] {
            if self.cursor.eat(sign) {
                if self.cursor.touches("+(") {
                    self.cursor.eat("+");
                    let through = unnamed(self.bracketed(')', Self::pattern)?, start, "on the way")?;
                    return Ok((relation(Link::Parent, Steps::Any), Some(through)));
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
            Some('=' | '~') => "back-references are not supported".to_owned(),
            Some(':' | ';') => "give one pattern at a time".to_owned(),
            _ => format!("expected {expected}"),
        })
    }
}

fn negated_if(negated: bool, condition: Condition, start: Cursor) -> Result<Condition> {
    Ok(if negated { Condition::Not(unnamed(condition, start, "that must not be there")?.into()) } else { condition })
}

fn unnamed(condition: Condition, start: Cursor, which: &str) -> Result<Condition> {
    if condition.has_names() { Err(start.fault(&format!("a node {which} can have no name"))) } else { Ok(condition) }
}

fn starts_relation(text: &str) -> bool {
    // No more than the deepest nesting is skipped, so that a run of brackets takes linear time.
    let mut marks = text.char_indices().filter(|(_, c)| !c.is_whitespace()).take(2 * MOST_LEVELS + 2);
    let first = marks.find(|(_, c)| !matches!(c, '!' | '?' | '('));
    first.is_some_and(|(at, c)| c == '[' || SYMBOLS.iter().any(|(symbol, _)| text[at..].starts_with(symbol)))
}
