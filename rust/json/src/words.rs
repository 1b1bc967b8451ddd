//! Matching names as people spell them, and showing them safely.

/// The most characters of a file's text that a message repeats.
const LONGEST_QUOTE: usize = 60;
/// Comparing a typo with more names than this would cost more than the hint is worth.
const MOST_CANDIDATES: usize = 256;

/// Whether two names differ at most in letter case and width, and in `_`, `-` or spaces between words.
pub fn alike(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

/// One spelling for all the names that are [`alike`].
pub fn folded(name: &str) -> String {
    letters(name).collect()
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars()
        .map(narrow)
        .filter(|&c| c != '_' && c != '-' && !c.is_whitespace())
        .flat_map(char::to_lowercase)
}

/// The ASCII for a full-width letter, digit or sign, which East Asian input methods type.
pub fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        _ => character,
    }
}

/// The one of `names` that `typo` was most likely meant to be.
pub fn nearest<'n>(typo: &str, names: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
    let typo: String = letters(typo).take(LONGEST_QUOTE).collect();
    let likeness = |name: &str| {
        let name: String = letters(name).take(LONGEST_QUOTE).collect();
        let is_part =
            typo.len().min(name.len()) >= 4 && (name.contains(&typo) || typo.contains(&name));
        strsim::normalized_damerau_levenshtein(&typo, &name) + if is_part { 0.3 } else { 0.0 }
    };
    let scored = names.into_iter().take(MOST_CANDIDATES).map(|name| (likeness(name), name));
    scored
        .filter(|(score, _)| *score >= 0.6)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// The fix for a name that is none of `names`.
pub fn pick_one<'n>(typo: &str, names: impl Iterator<Item = &'n str> + Clone) -> String {
    const MOST_LISTED: usize = 32;
    if let Some(name) = nearest(typo, names.clone()) {
        return format!("did you mean {}?", quoted(name));
    }
    let more = if names.clone().nth(MOST_LISTED).is_some() { " and others" } else { "" };
    match listed(names.take(MOST_LISTED)) {
        listed if listed.is_empty() => "remove it".into(),
        listed => format!("use one of {listed}{more}"),
    }
}

/// `names` in quotes, with commas between.
pub fn listed<'n>(names: impl Iterator<Item = &'n str>) -> String {
    names.map(quoted).collect::<Vec<_>>().join(", ")
}

/// `text` in quotes for a message, cut short if it is long.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text))
}

/// `text`, cut short if it is long.
pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// `text` with each character that would command a terminal, reorder a line or go unseen written
/// as a JSON escape, such as `\u001b`.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_hidden(character) {
            shown.push_str(&format!("\\u{:04x}", u32::from(character)));
        } else {
            shown.push(character);
        }
    }
    shown
}

fn is_hidden(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}' | '\u{feff}')
}
