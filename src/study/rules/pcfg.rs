//! Rules as a probabilistic context-free grammar, in the notation of `nltk.PCFG.fromstring`.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::Rules;
use super::uses::{Child, Rule};
use crate::{Error, Name, Result};

/// No label can come out as this, because `nonterminal` escapes `/`.
const START: &str = "/START/";

/// A grammar whose terminals are classes such as `'NOUN:en'`. Fails if no rule is listed.
///
/// The probabilities of each label's listed rules are scaled to add up to 1, as NLTK demands.
pub(super) fn write<'r>(rules: &Rules, listed: impl Iterator<Item = (&'r Rule, u64)>) -> Result<String> {
    let mut by_label: BTreeMap<&Name, Vec<(String, f64)>> = BTreeMap::new();
    for (rule, count) in listed {
        let children: Vec<_> = rule.children.iter().map(symbol).collect();
        by_label.entry(&rule.label).or_default().push((children.join(" "), count as f64));
    }
    if by_label.is_empty() {
        return Err(Error::unsuitable("no rule matches, and a PCFG needs at least one"));
    }
    let listed = |counts: &BTreeMap<Name, u64>| -> Vec<_> {
        let counts = counts.iter().filter(|&(label, &count)| count > 0 && by_label.contains_key(label));
        counts.map(|(label, &count)| (nonterminal(label), count as f64)).collect()
    };
    // A selection may hold no label that tops a tree. Then any of its phrases can be the start.
    let tops = Some(listed(&rules.tops)).filter(|tops| !tops.is_empty());

    let mut out = String::new();
    write_productions(&mut out, START, &tops.unwrap_or_else(|| listed(&rules.phrases)));
    for (label, productions) in &by_label {
        write_productions(&mut out, &nonterminal(label), productions);
    }
    Ok(out)
}

fn write_productions(out: &mut String, left: &str, productions: &[(String, f64)]) {
    let total: f64 = productions.iter().map(|(_, count)| count).sum();
    for (right, count) in productions {
        let _ = writeln!(out, "{left} -> {right} [{:.9}]", count / total);
    }
}

fn symbol(child: &Child) -> String {
    match child {
        Child::Phrase(label) => nonterminal(label),
        Child::Word(..) => {
            format!("'{}'", escape(&child.to_string(), |_, c| c != '\'' && !c.is_whitespace() && !c.is_control()))
        }
    }
}

fn nonterminal(label: &str) -> String {
    escape(label, |index, c| c.is_ascii_alphanumeric() || c == '_' || (c == '-' && index > 0))
}

/// NLTK's notation has no escapes, so a character that it can't hold becomes its code between slashes: `$` is `/24/`.
fn escape(text: &str, is_allowed: impl Fn(usize, char) -> bool) -> String {
    let piece = |(index, c)| if is_allowed(index, c) { c.to_string() } else { format!("/{:x}/", u32::from(c)) };
    text.char_indices().map(piece).collect()
}
