//! The headings and properties of a text resource. As in Godot, a line's end means no more than a
//! space does, except to a comment.

use std::ops::Range;

/// Where a file cannot be understood, and why.
pub type Refusal = (Range<usize>, &'static str);

const NEVER_CLOSED: &str = "a quote or a bracket is never closed";

pub enum Statement {
    Heading(Range<usize>),
    Property {
        key: String,
        value: Range<usize>,
    },
    /// Words with no `=`. Godot joins them to the next key, whose value is then lost.
    Stray(Range<usize>),
}

/// Reads the statement at `at`, and moves past it.
pub fn statement(text: &str, at: &mut usize) -> Result<Option<Statement>, Refusal> {
    let start = after_blanks(text, *at);
    let line = start..text[start..].find(['\n', '\r']).map_or(text.len(), |end| start + end);
    let unclosed = || (line.clone(), NEVER_CLOSED);
    match &text[start..] {
        "" => return Ok(None),
        rest if rest.starts_with("<<<<<<<") => {
            return Err((line, "expected `key = value`, found a merge conflict"));
        }
        rest if rest.starts_with('[') => {
            *at = closed(text, start).ok_or_else(unclosed)?;
            return Ok(Some(Statement::Heading(start..*at)));
        }
        _ => {}
    }
    let (mut words, mut next) = (Vec::new(), start);
    while !text[next..].starts_with('=') {
        let end = match text[next..].chars().next() {
            None => break,
            Some('"') => closed(text, next).ok_or_else(unclosed)?,
            Some(_) => end_of(text, next, |it| it > ' ' && !matches!(it, '=' | ';' | '"')),
        };
        words.push(next..end);
        next = after_blanks(text, end);
    }
    let has_value = next < text.len();
    let from = after_blanks(text, next + usize::from(has_value));
    *at = value_end(text, from).ok_or_else(unclosed)?;
    if text[after_blanks(text, *at)..].starts_with('=') {
        return Err((line, "this key has no value"));
    }
    Ok(Some(match &words[..] {
        [word] if has_value => {
            let word = &text[word.clone()];
            Statement::Property { key: unquoted(word).unwrap_or(word.into()), value: from..*at }
        }
        _ => Statement::Stray(line),
    }))
}

/// The name of a heading, such as `ext_resource`.
pub fn name_of(heading: &str) -> &str {
    let start = after_blanks(heading, 1);
    &heading[start..end_of(heading, start, is_in_word)]
}

/// The value of `key` in a heading, without its quotes.
pub fn attribute(heading: &str, key: &str) -> Option<String> {
    let inside = heading.strip_suffix(']')?;
    let mut at = end_of(inside, after_blanks(inside, 1), is_in_word);
    loop {
        match statement(inside, &mut at).ok()?? {
            Statement::Property { key: found, value } if found == key => {
                return Some(plain(&inside[value]));
            }
            _ => {}
        }
    }
}

/// The `1` of `name("1")` or `name( 1 )`.
pub fn argument(value: &str, name: &str) -> Option<String> {
    Some(plain(value.strip_prefix(name)?.trim().strip_prefix('(')?.strip_suffix(')')?.trim()))
}

/// The text of a String, or of a StringName, which has `&` before it, or `@` in Godot 3.
pub fn unquoted(written: &str) -> Option<String> {
    let inside = written.trim_start_matches(['&', '@']).strip_prefix('"')?.strip_suffix('"')?;
    let mut characters = inside.chars();
    // In UTF-16, since two `\u` may make one character.
    let mut units = Vec::new();
    while let Some(character) = characters.next() {
        let character = match character {
            '"' => return None,
            '\\' => match characters.next()? {
                'b' => '\u{8}',
                'f' => '\u{c}',
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'u' => {
                    units.push(hex(characters.by_ref().take(4))? as u16);
                    continue;
                }
                'U' => char::from_u32(hex(characters.by_ref().take(6))?)?,
                other => other,
            },
            other => other,
        };
        units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
    }
    String::from_utf16(&units).ok()
}

fn hex(digits: impl Iterator<Item = char>) -> Option<u32> {
    u32::from_str_radix(&digits.collect::<String>(), 16).ok()
}

fn plain(written: &str) -> String {
    unquoted(written).unwrap_or(written.into())
}

/// The end of the value that starts at `start`, unless it is never closed.
pub fn value_end(text: &str, start: usize) -> Option<usize> {
    let rest = &text[start..];
    if rest.starts_with(['"', '[', '{']) {
        return closed(text, start);
    } else if rest.starts_with("&\"") || rest.starts_with("@\"") {
        return closed(text, start + 1);
    }
    let mut end = end_of(text, start, |it| it > ' ' && !"\";,([]".contains(it));
    // Such as `Vector2(1, 2)` and `Array[int]([1])`.
    for bracket in ['[', '('] {
        let next = after_blanks(text, end);
        let is_taken = bracket == '(' || matches!(&text[start..end], "Array" | "Dictionary");
        if is_taken && text[next..].starts_with(bracket) {
            end = closed(text, next)?;
        }
    }
    Some(end)
}

/// The end of what the quote or the bracket at `start` opens.
fn closed(text: &str, start: usize) -> Option<usize> {
    let (mut depth, mut in_text, mut in_comment, mut is_escaped) = (0_usize, false, false, false);
    for (offset, byte) in text[start..].bytes().enumerate() {
        match byte {
            _ if is_escaped => is_escaped = false,
            _ if in_comment => in_comment = byte != b'\n',
            b'\\' if in_text => is_escaped = true,
            b'"' => in_text = !in_text,
            _ if in_text => {}
            b';' => in_comment = true,
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 && !in_text {
            return Some(start + offset + 1);
        }
    }
    None
}

/// Past spaces, control characters and comments.
fn after_blanks(text: &str, mut at: usize) -> usize {
    loop {
        at = end_of(text, at, |it| it <= ' ');
        if !text[at..].starts_with(';') {
            return at;
        }
        at = end_of(text, at, |it| it != '\n');
    }
}

fn end_of(text: &str, start: usize, belongs: impl Fn(char) -> bool) -> usize {
    text[start..].find(|it| !belongs(it)).map_or(text.len(), |length| start + length)
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
