//! Where tokens start and end in raw text, and of what kind they are.

use super::*;

fn of_kind(text: &str, kind: Kind) -> String {
    joined(words(text).iter().filter(|word| word.kind == kind).map(|word| word.form.as_str()))
}

#[test]
fn emoticons_are_single_words_and_brackets_are_not_emoticons() {
    assert_eq!(forms("Bring your friend(s) bukas ha :) [sana]"), "Bring|your|friend|(|s|)|bukas|ha|:)|[|sana|]");
    assert_eq!(forms(r"Pasado ako \o/"), r"Pasado|ako|\o/");
    assert_eq!(of_kind("ok:))) :-( ;p <3 ^_^ T_T xD :/", Kind::Emoji), ":)))|:-(|;p|<3|^_^|T_T|xD|:/");
    assert_eq!(of_kind("Note:(a) re:Pay at 5:30 if x<30", Kind::Emoji), "");
}

#[test]
fn emoji_stay_whole() {
    assert_eq!(forms("Proud ako!👍🏽🇵🇭👩‍💻salamat"), "Proud|ako|!|👍🏽|🇵🇭|👩‍💻|salamat");
    assert_eq!(of_kind("top 1️⃣ ❤️❤ 🇵🇭🇯🇵 ©", Kind::Emoji), "1️⃣|❤️|❤|🇵🇭|🇯🇵");
    assert_eq!(normals("👍🏽 ❤️ :)))"), "👍|❤|:)");
}

#[test]
fn a_censored_word_is_one_word_and_keeps_its_stars() {
    assert_eq!(forms("p*ta, f**k P*T*NG f*** sh** sh!t g@go f@#k"), "p*ta|,|f**k|P*T*NG|f***|sh**|sh!t|g@go|f@#k");
    assert_eq!(normals("F*** mo"), "f***|mo");
    assert_eq!(forms("*sigh* **ok na** libre* 2*3 oo!po RT@ana"), "*|sigh|*|**|ok|na|**|libre|*|2|*|3|oo|!|po|RT|@ana");
}

#[test]
fn html_is_read_as_what_it_stands_for_with_offsets_into_the_text_as_given() {
    let text = "<p>It&#39;s <b>ñ</b>&nbsp;&amp;amp; ba<i>go</i>ng caf&eacute;<br />&lt;3 J&amp;T</p>";
    assert_eq!(forms(text), "It|'s|ñ|&|bago|-ng|café|<3|J&T");
    assert_eq!(
        stretches(&TAGLISH, text),
        ["It", "&#39;s", "ñ", "&amp;amp;", "ba<i>go", "ng", "caf&eacute;", "&lt;3", "J&amp;T"]
    );
    assert_eq!(sentences("<b>Oo</b>.<br>Tara &amp; kain"), "Oo</b>.|Tara &amp; kain");
    assert_eq!(forms(r#"<A href="http://example.com">dito</A> &#x1F602;"#), "dito|😂");
    assert_eq!(forms("<user> a<b and c>d &hindi; &lt;b&gt;"), "<|user|>|a|<|b|and|c|>|d|&|hindi|;|<|b|>");
    assert_eq!(split(&TAGLISH, "<br>&nbsp;", false)[0].words, []);
}

#[test]
fn a_word_knows_that_it_starts_a_line() {
    let words = split(&CASUAL, "\nisa dalawa \r\n nalang<br>bagong araw</p><b>oo\u{2028}po", true).remove(0).words;
    assert_eq!(joined(words.iter().filter(|word| word.starts_line).map(|word| word.form.as_str())), "na|bago|oo|po");
}

#[test]
fn white_space_of_any_kind_only_parts_words() {
    assert_eq!(forms("Wait  lang,\t on the way\u{A0}na ako "), forms("Wait lang, on the way na ako"));
    assert_eq!(words("Wait  lang,\t on the way\u{A0}na ako ")[6].range_char, 24..26);
    assert_eq!(forms("Uwi na ako.\u{2028}See\r\nyou"), "Uwi|na|ako|.|See|you");
    assert_eq!(split(&TAGLISH, "uwi na\nako", false).len(), 1);
}

#[test]
fn invisible_characters_make_no_words() {
    assert_eq!(forms("na\u{200B}lang"), "na|lang");
    assert_eq!(forms("kulu\u{AD}ngan"), "kulu\u{AD}ngan");
    assert_eq!(normals("kulu\u{AD}ngan"), "kulungan");
    assert_eq!(forms("\u{FEFF}oo\u{200E} \u{2060} po"), "oo|po");
}

#[test]
fn a_link_ends_before_the_punctuation_around_it() {
    let marks = "!".repeat(300);
    let text = format!("Panoorin mo “https://example.com/a”grabe{marks}");
    assert_eq!(forms(&text), format!("Panoorin|mo|“|https://example.com/a|”|grabe|{marks}"));
    assert_eq!(
        of_kind("(www.example.org/a_(b)), ana@example.com. example.ph; salamat.po", Kind::Link),
        "www.example.org/a_(b)|ana@example.com|example.ph"
    );
}

#[test]
fn handles_hashtags_and_numbers_are_words() {
    assert_eq!(of_kind("@ana_b: tara @ 5", Kind::Handle), "@ana_b");
    assert_eq!(of_kind("#WalangPasok#Baha2020 ang #1", Kind::Hashtag), "#WalangPasok|#Baha2020");
    assert_eq!(
        of_kind("P1,500.50, ₱20 o $3.5 sa 10:30am, 2nd ng 1/2/2020: 50%", Kind::Number),
        "P1,500.50|₱20|$3.5|10:30am|2nd|1/2/2020|50"
    );
    assert_eq!(forms("J&T w/o oo/hindi alas-6:30 &amp; iba"), "J&T|w/o|oo|/|hindi|alas-6:30|&|iba");
}

#[test]
fn offsets_count_code_points_of_the_text_as_given() {
    let text = "Nag-cafe\u{301} kami sa Bin\u{303}an";
    assert_eq!(normals(text), "nag-café|kami|sa|biñan");
    assert_eq!(words(text)[3].range_char, 18..24);
    assert_eq!(words("Ang cute ni Niño 😂 promise")[5].range_char, 19..26);
    assert_eq!(split(&TAGLISH, "Oo. Tara", false)[1].words[0].range_char, 4..8);
}
