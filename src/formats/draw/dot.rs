//! Trees in Graphviz's DOT language.

use std::fmt::Write;

use super::Palette;
use crate::Sentence;
use crate::formats::escape::dot_text;
use crate::sentence::Step;

pub(super) const HEADER: &str = "digraph trees {
  ordering=out; ranksep=0.3; nodesep=0.15;
  node [shape=plaintext, fontname=\"Helvetica\", width=0.3, height=0.25];
  edge [dir=none, color=\"#555555\"];
";

pub(super) const FOOTER: &str = "}\n";

/// Appends one tree. Its `number` keeps its nodes apart from those of the graph's other trees.
pub(super) fn subgraph(sentence: &Sentence, number: usize, palette: &mut Palette, out: &mut String) {
    _ = writeln!(out, "  subgraph tree{number} {{");
    let (mut ancestors, mut words) = (Vec::new(), String::new());
    for (node, step) in sentence.tree_or_flat().walk().enumerate() {
        let attributes = match step {
            Step::Open(phrase) => match phrase.label.as_deref() {
                None | Some("") => "shape=point, width=0.06, height=0.06".to_owned(),
                Some(label) => format!("label=\"{}\"", dot_text(label)),
            },
            Step::Word(index) => {
                _ = write!(words, " t{number}n{node};");
                let word = &sentence.words[index];
                let lines = [word.pos.as_ref(), Some(&word.form), word.lang.as_ref()].into_iter().flatten();
                let label = lines.map(|line| dot_text(line).to_string()).collect::<Vec<_>>().join("\\n");
                let colour = palette.word_colour(word);
                format!(
                    "label=\"{label}\", shape=box, style=\"rounded,filled\", color=\"{colour}\", fillcolor=\"{colour}30\""
                )
            }
            Step::Close(_) => {
                ancestors.pop();
                continue;
            }
        };
        _ = writeln!(out, "    t{number}n{node} [{attributes}];");
        if let Some(parent) = ancestors.last() {
            _ = writeln!(out, "    t{number}n{parent} -> t{number}n{node};");
        }
        if let Step::Open(_) = step {
            ancestors.push(node);
        }
    }
    // In one row, the words read as a sentence.
    _ = writeln!(out, "    {{ rank=same;{words} }}\n  }}");
}
