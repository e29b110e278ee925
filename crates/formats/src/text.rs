//! Bytes to text, however an editor or a spreadsheet saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use rollwright_domain::Invalid;

use crate::prose::pattern;

pub(crate) fn unreadable(detail: impl Into<String>) -> Invalid {
    Invalid::coded("unreadableFile", detail)
}

/// Asked between a file's records. The clock stays with the caller.
pub type ShouldStop<'a> = &'a dyn Fn() -> bool;

pub(crate) fn carry_on(should_stop: ShouldStop<'_>) -> Result<(), Invalid> {
    if should_stop() { Err(unreadable("Reading the file was called off.")) } else { Ok(()) }
}

pub(crate) fn decode(bytes: &[u8]) -> Result<String, Invalid> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, _, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    let text = unfenced(text).unwrap_or(text);
    if text.trim().is_empty() {
        return Err(unreadable("The file is empty."));
    }
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"%PDF") || text.contains('\0') {
        return Err(unreadable("This isn't a text file. Choose one that was saved as plain text, in UTF-8."));
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() })
}

/// What is copied from a chat often comes inside Markdown's code fence.
fn unfenced(text: &str) -> Option<&str> {
    Some(text.trim().strip_prefix("```")?.strip_suffix("```")?.split_once('\n')?.1)
        .filter(|inside| !inside.contains("```"))
}

/// Without HTML's tags and entities. Its paragraphs and breaks become lines.
pub(crate) fn untagged(text: &str) -> String {
    let broken = pattern!(r"<br\b[^<>]*>|</(?:p|div|li|tr|h\d|section)>").replace_all(text, "\n");
    let spaced = pattern!(r"</t[dh]>").replace_all(&broken, " ");
    let bare =
        pattern!(r"(?s)<!--.*?-->|<style\b.*?</style>|</?[a-z][a-z0-9]*\b[^<>]*>").replace_all(&spaced, "");
    html_escape::decode_html_entities(&bare).into_owned()
}

/// No more than `most` characters, of which the last says so if it was cut.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    if text.chars().nth(most).is_none() {
        text.to_owned()
    } else {
        text.chars().take(most - 1).chain(['…']).collect()
    }
}

/// One line, with the dashes, spaces, quotes and ligatures of typeset text made plain, and Markdown's emphasis gone.
pub(crate) fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.trim().chars() {
        match character {
            '*' | '_' | '\u{ad}' | '\u{200b}' => {}
            '−' | '–' | '‐' | '‑' | '‒' | '－' => plain.push('-'),
            '’' | '′' => plain.push('\''),
            'ﬁ' => plain.push_str("fi"),
            'ﬀ' => plain.push_str("ff"),
            'ﬂ' => plain.push_str("fl"),
            _ if character.is_whitespace() => plain.extend((!plain.ends_with(' ')).then_some(' ')),
            _ => plain.push(character),
        }
    }
    plain
}

/// As spreadsheets show one: `+5`, `− 15`, `(15)`, `50.00`. `1,000` could be two things, and so is neither.
pub(crate) fn whole_number(text: &str) -> Option<i64> {
    let text = text.replace(['−', '–'], "-");
    let text = text.trim();
    if let Some(debit) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        return debit
            .parse::<u32>()
            .ok()
            .filter(|_| !debit.starts_with('+'))
            .map(|number| -i64::from(number));
    }
    let (whole, decimals) = text.split_once(['.', ',']).unwrap_or((text, "0"));
    let (sign, digits) = whole.split_at(usize::from(whole.starts_with(['+', '-'])));
    matches!(decimals, "0" | "00").then(|| format!("{sign}{}", digits.trim_start()).parse().ok())?
}
