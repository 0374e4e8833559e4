//! Collins's head rules for Penn Treebank labels, for trees that have no heads of their own.
//!
//! UPOS tags stand beside the Penn tags that they correspond to. A clause that starts with its predicate has no `VP`,
//! so under `S` a bare `VERB` or `ADJ` counts as one.

use super::tags::is_punctuation;

/// The end of a phrase from which its children are searched.
#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}

use Side::{Left, Right};

/// The categories that may head a phrase, best first. Those joined by `|` are equally good.
///
/// If no child has any of them, the head is the first child from the side of the last search.
#[rustfmt::skip]
fn searches(label: &str) -> &'static [(Side, &'static str)] {
    match label {
        "S" => &[(Left, "TO IN VP VERB ADJ S SBAR ADJP UCP NOUN NP AUX")],
        "NP" | "NML" => &[
            (Right, "NN|NNP|NNPS|NNS|NX|NML|POS|JJR|NOUN|PROPN"),
            (Left, "NP"),
            (Right, "PRON $|ADJP|PRN CD|NUM JJ|JJS|RB|QP|ADJ ADV"),
        ],
        "VP" => &[(Left, "TO VBD VBN MD VBZ VB VBG VBP VERB AUX AUXG VP ADJ ADJP NN|NOUN NNS NP")],
        "PP" => &[(Right, "IN|ADP TO VBG VBN RP FW")],
        "ADJP" => &[(Left, "ADJ NNS QP NN|NOUN $ ADVP JJ VBN|VERB VBG ADJP JJR NP JJS DT FW RBR RBS SBAR RB|ADV")],
        "ADVP" => &[(Right, "RB|ADV RBR RBS FW ADVP TO CD|NUM JJR JJ|ADJ IN|ADP NP JJS NN|NOUN")],
        "SBAR" => &[(Left, "WHNP WHPP WHADVP WHADJP IN|SCONJ DT S SQ SINV SBAR FRAG")],
        "SBARQ" => &[(Left, "SQ S SINV SBARQ FRAG")],
        "SINV" => &[(Left, "VBZ VBD VBP VB|VERB MD|AUX VP S SINV ADJP NP")],
        "SQ" => &[(Left, "VBZ VBD VBP VB|VERB MD|AUX VP SQ")],
        "CONJP" => &[(Right, "CC|CCONJ RB|ADV IN|SCONJ")],
        "LST" => &[(Right, "LS :")],
        "NAC" => &[(Left, "NN|NOUN NNS NNP|PROPN NNPS NP NAC EX $ CD QP PRP VBG JJ JJS JJR ADJP FW")],
        "PRT" => &[(Right, "RP|PART")],
        "QP" => &[(Left, "$ IN NNS NN JJ RB DT CD|NUM NCD QP JJR JJS")],
        "RRC" => &[(Right, "VP NP ADVP ADJP PP")],
        "WHADJP" => &[(Left, "CC WRB JJ|ADJ ADJP")],
        "WHADVP" => &[(Right, "CC WRB")],
        "WHNP" => &[(Left, "WDT WP WP$ WHADJP WHPP WHNP")],
        "WHPP" => &[(Right, "IN|ADP TO FW")],
        "FRAG" | "UCP" | "X" => &[(Right, "")],
        "INTJ" | "PRN" | "NX" | "ROOT" | "TOP" => &[(Left, "")],
        _ => &[(Left, "VP|VERB S NP|NOUN|PROPN|PRON ADJP|ADJ")],
    }
}

/// Which of a phrase's children is its head, given their categories. There is at least one child.
pub(super) fn head_child(label: &str, children: &[&str]) -> usize {
    let find = |side, fits: &dyn Fn(&str) -> bool| match side {
        Left => children.iter().position(|child| fits(child)),
        Right => children.iter().rposition(|child| fits(child)),
    };
    let searches = searches(label);
    let by_rule = searches.iter().find_map(|&(side, ranks)| {
        ranks.split_whitespace().find_map(|rank| find(side, &|child| rank.split('|').any(|wanted| wanted == child)))
    });
    let by_side = || find(searches[searches.len() - 1].0, &|child| !is_punctuation(child));
    let head = by_rule.or_else(by_side).unwrap_or(0);
    // A coordination is headed by the conjunct before the conjunction.
    match children[..head] {
        [ref before @ .., "CC" | "CCONJ" | "CONJP"] => {
            before.iter().rposition(|child| !is_punctuation(child)).unwrap_or(head)
        }
        _ => head,
    }
}
