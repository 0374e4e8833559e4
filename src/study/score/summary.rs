//! The results of an evaluation, and their JSON.

use indexmap::IndexMap;
use serde_json::{Map, Value, json};

use super::measure::rounded;
use super::{Baseline, Breakdown, Difference, Group, Interval, Measure, Mistakes, Settings, Totals};

/// All that an [`Evaluation`](super::Evaluation) found. What its settings didn't ask for is empty.
#[derive(Debug, Clone)]
pub struct Summary {
    /// What was asked for.
    pub settings: Settings,
    /// The system under test.
    pub test: SystemScore,
    /// The system that it was compared with.
    pub rival: Option<SystemScore>,
    /// The test's lead over the rival, by the key of the measure.
    pub differences: IndexMap<&'static str, Difference>,
    /// The baselines' totals.
    pub baselines: Vec<(Baseline, Totals)>,
    /// The groups of each breakdown.
    pub breakdowns: Vec<(Breakdown, Vec<Group>)>,
    /// The sentences with the most wrong brackets, the worst first.
    pub worst: Vec<Mistakes>,
}

/// How one system did.
#[derive(Debug, Clone)]
pub struct SystemScore {
    /// Its counts.
    pub totals: Totals,
    /// Its intervals, by the key of the measure.
    pub intervals: IndexMap<&'static str, Interval>,
}

impl Summary {
    /// One object, with the test's measures at the top level and a key for each thing more that was asked for.
    pub fn to_json(&self) -> Value {
        let mut object = self.test.to_json();
        let mut insert = |key: &str, value: Value| object.insert(key.to_owned(), value);
        insert("pass_mark", self.settings.pass_mark.into());
        if let Some(bootstrap) = self.settings.bootstrap {
            insert("bootstrap", json!({"samples": bootstrap.samples, "seed": bootstrap.seed}));
        }
        if let Some(rival) = &self.rival {
            insert("against", rival.to_json().into());
            let entry = |(&key, difference): (_, &Difference)| {
                let Difference { lead, interval, p_value } = *difference;
                (key, json!({"lead": rounded(lead), "interval": interval_json(&interval), "p_value": p_value}))
            };
            insert("differences", self.differences.iter().map(entry).collect());
        }
        if self.settings.baselines {
            let entry = |(baseline, totals): &(Baseline, _)| (baseline.name(), Measure::json(Measure::BRIEF, totals));
            insert("baselines", self.baselines.iter().map(entry).collect());
        }
        for (breakdown, groups) in &self.breakdowns {
            let entry = |group: &Group| (group.name.to_string(), Measure::json(breakdown.measures(), &group.totals));
            insert(&format!("by_{}", breakdown.name()), groups.iter().map(entry).collect());
        }
        if self.settings.worst > 0 {
            insert("worst", json!(self.worst));
        }
        object.into()
    }
}

impl SystemScore {
    fn to_json(&self) -> Map<String, Value> {
        let mut object = Measure::json(Measure::SCORES.iter().chain(Measure::COUNTS), &self.totals);
        if !self.intervals.is_empty() {
            let intervals = self.intervals.iter().map(|(&key, interval)| (key, interval_json(interval)));
            object.insert("intervals".to_owned(), intervals.collect());
        }
        object
    }
}

fn interval_json(interval: &Interval) -> Value {
    json!([rounded(interval.low), rounded(interval.high)])
}
