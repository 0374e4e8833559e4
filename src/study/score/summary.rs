//! The results of an evaluation, and their JSON.

use indexmap::IndexMap;
use serde_json::{Map, Value, json};

use super::bootstrap::{Difference, Interval};
use super::breakdown::Parts;
use super::measure::{Measure, POSTS, rounded};
use super::mistakes::Mistakes;
use super::{Bootstrap, Breakdown, Totals};

/// All that an evaluation found. It displays as tables for people.
#[derive(Debug, Clone)]
pub struct Summary {
    pub(super) pass_mark: f64,
    pub(super) bootstrap: Option<Bootstrap>,
    pub(super) test: SystemScore,
    pub(super) rival: Option<SystemScore>,
    /// The test's lead over the rival, by the key of the measure.
    pub(super) differences: IndexMap<&'static str, Difference>,
    pub(super) baselines: Parts,
    pub(super) breakdowns: Vec<(Breakdown, Parts)>,
    pub(super) worst: Option<Vec<Mistakes>>,
}

#[derive(Debug, Clone)]
pub(super) struct SystemScore {
    pub totals: Totals,
    /// By the key of the measure.
    pub intervals: IndexMap<&'static str, Interval>,
}

impl Summary {
    /// One object, with the test's measures at the top level and a key for each thing more that was asked for.
    pub fn to_json(&self) -> Value {
        let mut object = self.test.to_json();
        let mut insert = |key: &str, value: Value| object.insert(key.to_owned(), value);
        insert("pass_mark", self.pass_mark.into());
        if let Some(bootstrap) = self.bootstrap {
            insert("bootstrap", json!({"samples": bootstrap.samples, "seed": bootstrap.seed}));
        }
        if let Some(rival) = &self.rival {
            insert("against", rival.to_json().into());
            let entry = |(&key, &Difference { lead, interval, p_value })| {
                (key, json!({"lead": rounded(lead), "interval": interval_json(&interval), "p_value": p_value}))
            };
            insert("differences", self.differences.iter().map(entry).collect());
        }
        if !self.baselines.is_empty() {
            insert("baselines", parts_json(&self.baselines, Measure::BRIEF));
        }
        for (breakdown, parts) in &self.breakdowns {
            insert(&format!("by_{breakdown}"), parts_json(parts, breakdown.columns().1));
        }
        if let Some(worst) = &self.worst {
            insert("worst", json!(worst));
        }
        object.into()
    }
}

impl SystemScore {
    fn to_json(&self) -> Map<String, Value> {
        let mut object = Measure::json(Measure::scores().chain(Measure::COUNTS).chain([&POSTS]), &self.totals);
        if !self.intervals.is_empty() {
            let intervals = self.intervals.iter().map(|(&key, interval)| (key, interval_json(interval)));
            object.insert("intervals".to_owned(), intervals.collect());
        }
        object
    }
}

fn parts_json(parts: &Parts, measures: &[Measure]) -> Value {
    parts.iter().map(|(name, totals)| (name.as_str(), Measure::json(measures, totals))).collect()
}

fn interval_json(interval: &Interval) -> Value {
    json!([rounded(interval.low), rounded(interval.high)])
}
