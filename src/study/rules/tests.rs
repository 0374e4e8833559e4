use super::listing::Entry;
use super::*;
use crate::sentence::testing::sentence;

const TREES: [&str; 3] = [
    "[S Kinuha/VERB/tl [NP ang/DET/tl phone/NOUN/en ] ./PUNCT/other ]",
    "[S Nasira/VERB/tl [NP ang/DET/tl laptop/NOUN/en ] ]",
    "[S Nawala/VERB/tl [NP 2/NUM/other keys/NOUN/en ] ]",
];

fn rules(trees: &[&str]) -> Rules {
    let mut rules = Rules::default();
    trees.iter().for_each(|tree| rules.add(&sentence(tree)));
    rules
}

fn summary(rules: &Rules, selection: &RuleFilter) -> Vec<String> {
    let line =
        |(rule, entry): (&Rule, &Entry)| format!("{rule} {} {:.2} {}", entry.count, entry.probability, entry.switches);
    rules.list(selection).unwrap().entries().map(line).collect()
}

#[test]
fn a_switch_belongs_to_the_phrase_whose_children_it_parts() {
    let expected = ["S → VERB:tl NP 3 1.00 1", "NP → DET:tl NOUN:en 2 0.67 2", "NP → NUM:other NOUN:en 1 0.33 0"];
    assert_eq!(summary(&rules(&TREES), &RuleFilter::default()), expected);
    let switches = RuleFilter { switches_only: true, ..RuleFilter::default() };
    assert_eq!(summary(&rules(&TREES), &switches), [expected[1], expected[0]]);
}

#[test]
fn a_name_or_a_mixed_word_makes_a_switch_only_if_it_is_kept() {
    let rules = rules(&["[S nag-text/VERB/mixed [PP kay/ADP/tl John/PROPN/en ] ]"]);
    let switches = |names, mixed| {
        let switch = switch::Selection { languages: Vec::new(), names, mixed };
        summary(&rules, &RuleFilter { switches_only: true, switch, ..RuleFilter::default() })
    };
    assert!(switches(Names::Skip, Mixed::Skip).is_empty());
    assert_eq!(switches(Names::Keep, Mixed::Skip), ["PP → ADP:tl PROPN:en 1 1.00 1"]);
    assert_eq!(switches(Names::Skip, Mixed::Keep), ["S → VERB:mixed PP 1 1.00 1"]);
}

#[test]
fn pruning_leaves_probabilities_true() {
    let mut rules = rules(&TREES);
    rules.prune(2);
    let noun_phrases = RuleFilter { labels: vec!["np".into()], ..RuleFilter::default() };
    assert_eq!(summary(&rules, &noun_phrases), ["NP → DET:tl NOUN:en 2 0.67 2"]);
}

#[test]
fn rules_survive_storage() {
    assert_eq!(serde_json::from_str::<Rules>(&serde_json::to_string(&rules(&TREES)).unwrap()).unwrap(), rules(&TREES));
}

#[test]
fn an_example_of_a_switch_holds_one() {
    let rules = rules(&TREES);
    let mut listing = rules.list(&RuleFilter { switches_only: true, ..RuleFilter::default() }).unwrap();
    TREES.iter().for_each(|tree| listing.find_examples(&sentence(tree), 1));
    let examples: Vec<_> = listing.entries().map(|(_, entry)| entry.examples.join("|")).collect();
    assert_eq!(examples, ["ang phone", "Nawala 2 keys"]);
}

#[test]
fn a_pcfg_holds_only_what_nltk_reads() {
    let rules = rules(&["[-S$ it's/P'/en [ a/DET/tl ] ]", "[X b/NOUN ]"]);
    insta::assert_snapshot!(pcfg::write(&rules, rules.list(&RuleFilter::default()).unwrap().entries().map(|(rule, entry)| (rule, entry.count))).unwrap(), @r"
    /START/ -> /2d/S/24/ [0.500000000]
    /START/ -> X [0.500000000]
    /2d/S/24/ -> 'P/27/:en' X [1.000000000]
    X -> 'DET:tl' [0.500000000]
    X -> 'NOUN' [0.500000000]
    ");
}
