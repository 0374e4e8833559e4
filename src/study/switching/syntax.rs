//! Where switches fall in a sentence's tree.

mod gaps;
mod sheets;
mod stretches;
mod tally;

pub(super) use gaps::gaps;
pub(crate) use stretches::{Shape, Stretch, embedded_stretches};
pub(crate) use tally::{Rate, SyntaxMeasures, SyntaxTally};

#[cfg(test)]
mod tests {
    use super::gaps::Edge;
    use super::*;
    use crate::Sentence;
    use crate::sentence::switch::Selection;
    use crate::sentence::testing::sentence;

    fn example() -> Sentence {
        sentence(
            "[S Bumili/VERB/tl [NP ako/PRON/tl ] [PP ng/ADP/tl [NP \"/PUNCT/other new/ADJ/en phone/NOUN/en ] ] \
             [PP sa/ADP/tl [NP malaki/ADJ/tl -ng/PART/tl mall/NOUN/en ] ] yesterday/ADV/en ./PUNCT/other ]",
        )
    }

    #[test]
    fn a_switch_falls_in_the_smallest_phrase_over_both_words() {
        let sentence = example();
        let points = gaps(&sentence, &Selection::default());
        let found: Vec<_> = points
            .iter()
            .filter(|gap| gap.is_switch)
            .map(|gap| (gap.before, gap.after, gap.phrase.unwrap(), gap.edge.unwrap()))
            .collect();
        assert_eq!(
            found,
            [("ng", "new", "PP", Edge::Start), ("phone", "sa", "S", Edge::Both), ("-ng", "mall", "NP", Edge::None)]
        );
    }

    #[test]
    fn a_stretch_is_a_constituent_whatever_punctuation_the_phrase_has() {
        let sentence = example();
        let stretches = embedded_stretches(&sentence, &Selection::default());
        let found: Vec<_> = stretches.iter().map(|stretch| (stretch.text.as_str(), stretch.label)).collect();
        assert_eq!(found, [("new phone", Some("NP")), ("mall yesterday", None)]);
        // One of the nine pairs of neighbouring words is a phrase.
        assert_eq!(stretches[0].chance, 1.0 / 9.0);
        // Four are sisters: that phrase, the first pair, and the two in the last noun phrase.
        assert_eq!(stretches[0].chance_of_crossing, 5.0 / 9.0);
    }

    #[test]
    fn only_a_stretch_that_cuts_into_a_phrase_is_a_crossing() {
        let cases = [
            ("[PP ng/ADP/tl [NP new/ADJ/en phone/NOUN/en ] ]", Shape::Phrase),
            ("[NP ang/DET/tl social/ADJ/en distancing/NOUN/en ]", Shape::PhraseLessMarkers),
            ("[NP ang/DET/tl mga/DET/tl old/ADJ/en tires/NOUN/en [NP ko/PRON/tl ] ]", Shape::PhraseLessMarkers),
            ("[NP [ADJP very/ADV/en cheap/ADJ/en na/PART/tl ] relo/NOUN/tl ]", Shape::PhraseLessMarkers),
            ("[NP mura/ADJ/tl -ng/PART/tl phone/NOUN/en case/NOUN/en ]", Shape::Sisters),
            ("[S so/ADV/en late/ADJ/en [NP siya/PRON/tl ] ]", Shape::Sisters),
            ("[NP it/PRON/en ] [PP by/ADP/en [NP noon/NOUN/en ] ]", Shape::Sisters),
            ("[NP it/PRON/en ] [PP by/ADP/en [NP tanghali/NOUN/tl ] ]", Shape::Crossing),
            ("[PP sa/ADP/tl [NP mall/NOUN/en ] ] today/ADV/en", Shape::Crossing),
        ];
        for (words, shape) in cases {
            let sentence = sentence(&format!("[S Kailangan/VERB/tl talaga/ADV/tl [NP natin/PRON/tl ] {words} ]"));
            assert_eq!(embedded_stretches(&sentence, &Selection::default())[0].kind, shape, "{words}");
        }
    }

    #[test]
    fn a_whole_possessor_is_a_marker_where_the_relations_say_so() {
        let mut owned = sentence("[NP ang/DET/tl old/ADJ/en tires/NOUN/en [PP ng/ADP/tl [NP kotse/NOUN/tl ] ] ]");
        for (relation, shape) in [("nmod:poss", Shape::PhraseLessMarkers), ("nmod", Shape::Sisters)] {
            let arcs = [(Some(2), "det"), (Some(2), "amod"), (None, "root"), (Some(4), "case"), (Some(2), relation)];
            let arcs = arcs.map(|(head, relation)| crate::sentence::Dependency { head, relation: relation.into() });
            owned.dependencies = Some(crate::sentence::Dependencies { arcs: arcs.into() });
            assert_eq!(embedded_stretches(&owned, &Selection::default())[0].kind, shape);
        }
    }

    #[test]
    fn chance_spreads_the_switches_evenly_over_the_gaps() {
        let mut tally = SyntaxTally::new(Selection::default());
        tally.add(&example());
        let measures = tally.measures();
        assert_eq!((measures.gaps, measures.switches, measures.switches_at_edges), (9, 3, 2));
        let noun_phrase = measures.by_phrase.iter().find(|rate| rate.name == "NP").unwrap();
        assert_eq!((noun_phrase.gaps, noun_phrase.switches, noun_phrase.expected), (3, 1, 1.0));
        assert_eq!((measures.stretches.multi_word, measures.stretches.constituents), (2, 1));
    }
}
