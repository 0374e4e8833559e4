//! `parirala report`, as a file and in a browser.

mod common;

use std::io::Write;
use std::path::PathBuf;
use std::process::Command;

use common::{Scratch, sample};
use serde_json::{Value, json};

const HOSTILE: &str = "<script>document.title='run'</script>";

#[test]
fn every_plot_is_in_the_page_and_in_its_own_file() {
    let scratch = Scratch::new();
    scratch.run(&["report", &sample("taglish.conllu"), "-o", "report.html", "--plots", "plots"]).ok();
    let page = scratch.read("report.html");
    let plots =
        ["signature", "bands", "span-lengths", "switches-by-phrase", "switches-by-tags", "adjacency-counts", "tree-1"];
    for name in plots {
        assert!(page.contains(&scratch.read(&format!("plots/{name}.svg"))), "{name}");
    }
}

#[test]
fn the_page_does_not_depend_on_the_threads() {
    let scratch = Scratch::new();
    scratch.write("in.conllu", std::fs::read_to_string(sample("taglish.conllu")).unwrap().repeat(20));
    let page = |threads| scratch.run(&["report", "in.conllu", "--threads", threads]).ok();
    assert!(page("1") == page("3"));
}

#[test]
fn languages_that_the_grammar_lacks_get_a_page_without_trees() {
    let page = Scratch::new().write("in.tsv", "de\tfy\tDET\nontwikkeling\tnl\tNOUN\n").run(&["report", "in.tsv"]).ok();
    assert!(page.contains("id=\"signature\"") && page.contains("The input has no trees"));
}

/// Runs in a page around the report, which allows no script of its own, and writes down what the browser made of it.
const PROBE: &str = r#"<!DOCTYPE html><iframe src="report.html" width="900" height="800"></iframe><script>
onload = () => {
  const frame = frames[0], all = (selector) => [...frame.document.querySelectorAll(selector)];
  const isCutOff = (text) => {
    const inner = text.getBoundingClientRect(), outer = text.ownerSVGElement.getBoundingClientRect();
    return inner.left < outer.left - 1 || inner.right > outer.right + 1 || inner.top < outer.top - 1 || inner.bottom > outer.bottom + 1;
  };
  const isBroken = (link) => new DOMParser()
    .parseFromString(decodeURIComponent(link.href.replace(/^[^,]*,/, "")), "image/svg+xml").querySelector("parsererror");
  document.body.textContent = "RESULT" + JSON.stringify({
    drawn: all("svg").filter((svg) => svg.getBBox().width > 100).length,
    downloads: all("a[download]").length,
    broken_downloads: all("a[download]").filter(isBroken).length,
    cut_off: all("svg text").filter(isCutOff).map((text) => text.textContent),
    scrolls_sideways: [frame.document.documentElement, ...all("figure")].some((box) => box.scrollWidth > box.clientWidth),
    scripts: all("script").length,
    outside_links: all("[src], [href]:not([href^='data:'])").length,
    has_title_as_text: all("h1")[0].textContent.startsWith("<script>"),
    has_word_as_text: all("svg text").some((text) => text.textContent == "<b>&"),
  }) + "RESULT";
};
</script>"#;

fn chromium() -> Option<PathBuf> {
    let folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
    let names = ["chromium", "chromium-browser", "google-chrome"];
    names.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name))).find(|path| path.is_file())
}

/// Chromium refuses to start its sandbox as root. A file that we have just made has our own user.
fn is_root(scratch: &Scratch) -> bool {
    #[cfg(unix)]
    return std::os::unix::fs::MetadataExt::uid(&std::fs::metadata(scratch.path("report.html")).unwrap()) == 0;
    #[cfg(not(unix))]
    false
}

#[test]
fn the_page_renders_in_chromium_with_nothing_cut_off_and_text_as_text() {
    let Some(chromium) = chromium() else {
        // Written past the test harness's capture, so that a skip is never silent.
        return std::io::stderr().write_all(b"skipped: chromium is not on PATH\n").unwrap();
    };
    let scratch = Scratch::new();
    let corpus = std::fs::read_to_string(sample("taglish.conllu")).unwrap().replace("\t.\t", "\t<b>&\t");
    let speakers = ["Ana", "<i>Benedicto"].into_iter().cycle();
    let turns =
        corpus.split_inclusive("\n\n").zip(speakers).map(|(turn, speaker)| format!("# speaker = {speaker}\n{turn}"));
    scratch.write("in.conllu", turns.collect::<String>()).write("probe.html", PROBE);
    scratch.run(&["report", "in.conllu", "--title", HOSTILE, "-o", "report.html", "--plots", "plots"]).ok();
    let figures = std::fs::read_dir(scratch.path("plots")).unwrap().count();

    let output = Command::new(chromium)
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync", "--dump-dom"])
        .args([
            "--disable-background-networking",
            "--disable-component-update",
            "--host-resolver-rules=MAP * ~NOTFOUND",
        ])
        .arg("--allow-file-access-from-files")
        .args(is_root(&scratch).then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", scratch.path("profile").display()))
        .arg(scratch.path("probe.html"))
        .output()
        .unwrap();
    let dom = String::from_utf8_lossy(&output.stdout);
    let seen = dom.split("RESULT").nth(1).and_then(|result| serde_json::from_str::<Value>(result).ok());
    let expected = json!({
        "drawn": figures, "downloads": figures, "broken_downloads": 0, "cut_off": [], "scrolls_sideways": false,
        "scripts": 0, "outside_links": 0, "has_title_as_text": true, "has_word_as_text": true,
    });
    assert_eq!(seen, Some(expected), "{}", String::from_utf8_lossy(&output.stderr));
}
