//! Writing values into a text in the manner of what is around them.
//!
//! `jsonc-parser` has edits of its own, but they lay out again the object that they add to.

use std::ops::Range;

use jsonc_parser::ast::Value as Node;
use jsonc_parser::tokens::Token;
use serde_json::Value;

use super::syntax::{span, tokens};

const BLANK: [char; 2] = [' ', '\t'];
const LINE_END: [char; 2] = ['\n', '\r'];

/// Bytes of a text, and what takes their place.
pub type Splice = (Range<usize>, String);

/// An object or a list.
pub struct Block {
    /// From bracket to bracket.
    span: Range<usize>,
    /// Each member from its key on, or each element.
    items: Vec<Range<usize>>,
}

impl Block {
    pub fn of(node: &Node) -> Option<Self> {
        let items = match node {
            Node::Object(object) => object.properties.iter().map(span).collect(),
            Node::Array(array) => array.elements.iter().map(span).collect(),
            _ => return None,
        };
        Some(Self { span: span(node), items })
    }

    fn inside(&self) -> Range<usize> {
        self.span.start + 1..self.span.end - 1
    }
}

/// A text, and its habits.
pub struct Layout<'t> {
    text: &'t str,
    newline: &'t str,
    /// One level of indentation. `None` in a file that is all on one line.
    step: Option<&'t str>,
}

impl<'t> Layout<'t> {
    pub fn of(text: &'t str, root: &Node) -> Self {
        let newline = match text.find(LINE_END) {
            Some(at) if text[at..].starts_with("\r\n") => "\r\n",
            Some(at) => &text[at..=at],
            None => "\n",
        };
        let layout = Self { text, newline, step: None };
        let step = match root.as_object().and_then(|root| root.properties.first()) {
            Some(first) => layout.margin(span(first).start),
            None => Some("  "),
        };
        Self { step, ..layout }
    }

    /// The text after `splices`, which must not overlap.
    pub fn apply(&self, mut splices: Vec<Splice>) -> String {
        splices.sort_by_key(|(range, _)| range.start);
        let (mut result, mut done) = (String::with_capacity(self.text.len()), 0);
        for (range, new) in splices {
            result.extend([&self.text[done..range.start], &new]);
            done = range.end;
        }
        result + &self.text[done..]
    }

    pub fn replace(&self, node: &Node, value: &Value) -> Splice {
        let old = &self.text[span(node)];
        let new = match node {
            Node::NumberLit(_) if old.contains('.') && value.is_f64() => value.to_string(),
            _ if old.contains(LINE_END) || matches!(node, Node::NullKeyword(_)) => {
                self.written(value, self.line_margin(span(node).start))
            }
            _ => self.written(value, None),
        };
        self.sparing_comments(span(node), &new)
    }

    pub fn has_comments(&self, node: &Node) -> bool {
        tokens(&self.text[span(node)]).any(|(token, _)| is_comment(&token))
    }

    /// Puts `new` in the place of `range`, after the comments that were there.
    fn sparing_comments(&self, range: Range<usize>, new: &str) -> Splice {
        let old = &self.text[range.clone()];
        let lead = &old[..old.len() - old.trim_start().len()];
        let new_line = self.gap(self.line_margin(range.start + lead.len()).or(Some("")));
        let mut kept = String::new();
        for (token, span) in tokens(old).filter(|(token, _)| is_comment(token)) {
            kept += &old[span];
            kept += if matches!(token, Token::CommentLine(_)) { &new_line } else { " " };
        }
        match kept.trim_end() {
            "" => (range, new.into()),
            last if new.is_empty() && self.text[range.end..].starts_with(LINE_END) => {
                (range, [lead, last].concat())
            }
            _ => (range, [lead, &kept, new].concat()),
        }
    }

    /// Adds `items`, which have keys in an object, so that the first is at `index`.
    pub fn add(
        &self,
        block: &Block,
        index: usize,
        items: &[(Option<&str>, &Value)],
    ) -> Vec<Splice> {
        if items.is_empty() {
            return Vec::new();
        }
        let written = |margin: Option<&str>| {
            let items = items.iter().map(|&(key, value)| self.item(key, value, margin));
            items.collect::<Vec<_>>().join(&format!(",{}", self.gap(margin)))
        };
        let after_bracket = block.inside().start;
        match (index.checked_sub(1), block.items.first()) {
            (Some(previous), _) => self.follow(&block.items[previous], written),
            (None, Some(first)) => match self.margin(first.start) {
                None => vec![insertion(first.start, format!("{}, ", written(None)))],
                margin => {
                    let new = format!("{}{},", self.gap(margin), written(margin));
                    vec![insertion(self.rest_of_line(after_bracket).end, new)]
                }
            },
            (None, None) => {
                let outer = self.line_margin(block.span.start);
                let inner = self.deeper(outer);
                let new = self.gap(inner.as_deref()) + &written(inner.as_deref());
                let inside = &self.text[block.inside()];
                match inside.trim() {
                    "" => vec![(block.inside(), new + &self.gap(outer))],
                    _ => vec![insertion(after_bracket, new)],
                }
            }
        }
    }

    pub fn repeat(&self, block: &Block, index: usize) -> Vec<Splice> {
        let item = &block.items[index];
        self.follow(item, |_| self.text[item.clone()].into())
    }

    pub fn remove(&self, block: &Block, index: usize) -> Vec<Splice> {
        let item = block.items[index].clone();
        let previous = index.checked_sub(1).map(|previous| block.items[previous].end);
        let comma = self.comma_after(item.end).or_else(|| self.comma_after(previous?));
        let before = &self.text[block.inside().start..item.start];
        let after = &self.text[item.end..block.inside().end];
        if before.trim().is_empty() && matches!(after.trim(), "" | ",") {
            return vec![self.sparing_comments(block.inside(), "")];
        }

        let comma_is_next = comma == Some(item.end);
        let end = item.end + usize::from(comma_is_next);
        let rest = self.text[end..].trim_start_matches(BLANK);
        let lead = self.text[..item.start].trim_end_matches(BLANK);
        let gone = match self.margin(item.start) {
            Some(_) if rest.starts_with(LINE_END) => {
                lead.len() - if lead.ends_with("\r\n") { 2 } else { 1 }..end
            }
            None if !comma_is_next || rest.starts_with(LINE_END) => lead.len()..end,
            _ => item.start..self.text.len() - rest.len(),
        };
        let comma = comma.filter(|_| !comma_is_next).map(|at| at..at + 1);
        comma.into_iter().chain([gone]).map(|range| self.sparing_comments(range, "")).collect()
    }

    /// Puts what `written` gives for a margin after `item`, and after the comments on its line.
    fn follow(&self, item: &Range<usize>, written: impl Fn(Option<&str>) -> String) -> Vec<Splice> {
        let margin = self.margin(item.start);
        let new = self.gap(margin) + &written(margin);
        let line = if margin.is_some() { self.rest_of_line(item.end) } else { item.end..item.end };
        if self.comma_after(item.end).is_some_and(|comma| line.contains(&comma)) {
            vec![insertion(line.end, new + ",")]
        } else {
            vec![insertion(item.end, ",".into()), insertion(line.end, new)]
        }
    }

    /// The comma and the comments that start on the line of `at`, from there on.
    fn rest_of_line(&self, at: usize) -> Range<usize> {
        let rest = &self.text[at..];
        let mut length = 0;
        for (token, span) in tokens(rest) {
            let belongs = is_comment(&token) || token == Token::Comma;
            if !belongs || rest[length..span.start].contains(LINE_END) {
                break;
            }
            length = span.end;
        }
        at..at + length
    }

    fn comma_after(&self, at: usize) -> Option<usize> {
        let (token, span) = tokens(&self.text[at..]).find(|(token, _)| !is_comment(token))?;
        (token == Token::Comma).then_some(at + span.start)
    }

    /// The indentation before `at`, if nothing else is before it on its line.
    fn margin(&self, at: usize) -> Option<&'t str> {
        let lead = self.text[..at].trim_end_matches(BLANK);
        lead.ends_with(LINE_END).then(|| &self.text[lead.len()..at])
    }

    /// The indentation of the line of the value at `at`, if at most its key is before it there.
    fn line_margin(&self, at: usize) -> Option<&'t str> {
        self.step?;
        let start = self.text[..at].rfind(['\n', '\r', ',', '{', '[']).map_or(0, |end| end + 1);
        let line = &self.text[start..at];
        let margin = &line[..line.len() - line.trim_start_matches(BLANK).len()];
        (start == 0 || self.text[..start].ends_with(LINE_END)).then_some(margin)
    }

    fn deeper(&self, margin: Option<&str>) -> Option<String> {
        Some(format!("{}{}", margin?, self.step?))
    }

    /// What goes before an item: a new line with this margin, or a space.
    fn gap(&self, margin: Option<&str>) -> String {
        margin.map_or_else(|| " ".into(), |margin| format!("{}{margin}", self.newline))
    }

    fn item(&self, key: Option<&str>, value: &Value, margin: Option<&str>) -> String {
        let value = self.written(value, margin);
        key.map_or_else(String::new, |key| format!("{}: ", Value::from(key))) + &value
    }

    /// `value` as JSON: over several lines that start at `margin`, or else on one.
    fn written(&self, value: &Value, margin: Option<&str>) -> String {
        let block = |open, items: Vec<(Option<&str>, &Value)>, close| {
            let inner = self.deeper(margin);
            let (inner, outer) = (inner.as_deref(), inner.as_ref().and(margin));
            let items =
                items.iter().map(|&(key, value)| self.gap(inner) + &self.item(key, value, inner));
            format!("{open}{}{}{close}", items.collect::<Vec<_>>().join(","), self.gap(outer))
        };
        match value {
            Value::Object(object) if !object.is_empty() => block(
                '{',
                object.iter().map(|(key, value)| (Some(key.as_str()), value)).collect(),
                '}',
            ),
            Value::Array(list) if list.iter().any(Value::is_object) => {
                block('[', list.iter().map(|value| (None, value)).collect(), ']')
            }
            Value::Array(list) => {
                let items: Vec<_> = list.iter().map(|value| self.written(value, None)).collect();
                format!("[{}]", items.join(", "))
            }
            Value::Number(number) => number.to_string().trim_end_matches(".0").into(),
            _ => value.to_string(),
        }
    }
}

fn insertion(at: usize, text: String) -> Splice {
    (at..at, text)
}

fn is_comment(token: &Token) -> bool {
    matches!(token, Token::CommentLine(_) | Token::CommentBlock(_))
}
