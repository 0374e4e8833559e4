//! The report on the largest and the smallest corpora.

use parirala::report::Report;
use parirala::switching::Selection;

use crate::testing::{lettered, sentence};

#[test]
fn the_page_stays_under_two_megabytes_whatever_the_corpus() {
    // The fullest heat maps; too many tags for them; and too many languages.
    for (languages, tags) in [(2, 17), (2, 200), (200, 17)] {
        let mut report = Report::new(Selection::default(), None);
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2_500 {
            let words = [(); 6].map(|()| format!("w/T{1}/l{0}", rng.u8(..languages), rng.u8(..tags))).join(" ");
            report.add(&sentence(&format!("[P{} {words} ]", rng.u16(..)))).unwrap();
        }
        let bytes = report.page("Large").unwrap().html.len();
        assert!(bytes < 2_000_000, "{bytes} bytes for {languages} languages and {tags} tags");
    }
}

#[test]
fn nothing_to_measure_still_makes_a_page() {
    for letters in ["", "a", "aaa"] {
        let mut report = Report::new(Selection::default(), None);
        report.add(&lettered(letters)).unwrap();
        let html = report.page("Little").unwrap().html;
        assert!(html.contains("undefined") && !html.contains("NaN") && !html.contains("\"inf"));
    }
}
