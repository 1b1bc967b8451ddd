//! Changing one number of a `.tres` or `.tscn` file, and nothing else in it.
//!
//! Outside the editor, Godot's own saver drops the file's `uid`, its comments and its layout.

use std::ops::Range;

/// `text` with `key` set in the sub-resource `id`, or else in the main resource. `None` if the file
/// has no such resource.
pub fn set(text: &str, id: Option<&str>, key: &str, value: &str) -> Option<String> {
    let is_heading = |span: &Range<usize>| text[span.clone()].starts_with('[');
    let is_wanted = |span: &Range<usize>| {
        let heading = text[span.clone()].strip_prefix('[').and_then(|it| it.strip_suffix(']'));
        let mut words = heading.unwrap_or_default().split_whitespace();
        match (words.next(), id) {
            (Some("resource"), None) => true,
            (Some("sub_resource"), Some(id)) => {
                words.any(|it| it.strip_prefix("id=").is_some_and(|it| it.trim_matches('"') == id))
            }
            _ => false,
        }
    };
    let mut statements = statements(text).into_iter();
    let heading = statements.find(is_wanted)?;
    let properties: Vec<_> = statements.take_while(|span| !is_heading(span)).collect();
    let value_of = |span: &Range<usize>| {
        let (name, old) = text[span.clone()].split_once('=')?;
        (name.trim().trim_matches('"') == key).then(|| span.end - old.trim_start().len()..span.end)
    };
    if let Some(old) = properties.iter().rev().find_map(value_of) {
        return Some([&text[..old.start], value, &text[old.end..]].concat());
    }
    // At the end, since a script's properties must come after the script.
    let last = properties.last().unwrap_or(&heading).end;
    let end = text[last..].find(['\r', '\n']).map_or(text.len(), |at| last + at);
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Some(format!("{}{newline}{key} = {value}{}", &text[..end], &text[end..]))
}

/// Each heading and property, without the blanks and comments round it.
fn statements(text: &str) -> Vec<Range<usize>> {
    let (mut all, mut current) = (Vec::new(), None::<Range<usize>>);
    let (mut depth, mut in_string, mut in_comment, mut is_escaped) = (0_usize, false, false, false);
    for (at, letter) in text.char_indices() {
        match letter {
            _ if in_string => {
                in_string = is_escaped || letter != '"';
                is_escaped = !is_escaped && letter == '\\';
            }
            '\n' => {
                in_comment = false;
                all.extend(current.take_if(|_| depth == 0));
                continue;
            }
            _ if in_comment || letter.is_whitespace() || letter == '\u{feff}' => continue,
            ';' => {
                in_comment = true;
                continue;
            }
            '"' => in_string = true,
            '[' | '(' | '{' => depth += 1,
            ']' | ')' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        current.get_or_insert(at..at).end = at + letter.len_utf8();
    }
    all.extend(current);
    all
}
