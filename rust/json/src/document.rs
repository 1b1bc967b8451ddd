//! Changing values in a file's text, and nothing else in it.

use jsonc_parser::ast::Value as Node;
use serde_json::Value;

use super::encoding::{self, Encoding};
use super::layout::{Block, Layout, Splice};
use super::shape::Shape;
use super::{Diagnostic, Format, MAX_BYTES, Object, Path, Step, scalar, syntax};

/// A file to edit. Its comments, order, spelling, encoding and line ends stay as they are.
///
/// A [`Path`] finds a field however the file spells it. An edit that fails changes nothing, and a
/// clone is all that undo needs.
#[derive(Debug, Clone)]
pub struct Document {
    text: String,
    encoding: Encoding,
    format: &'static Format,
}

/// Why a [`Document`] was left as it was.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The path goes into an object, and the file has something else there.
    #[error("{0} is not an object")]
    NotAnObject(Path),
    /// The path names a place in a list that the file lacks.
    #[error("{0} is not a place in a list")]
    NotInList(Path),
    /// The file could not have been read again.
    #[error("the file would be too large or too deep, or not an object")]
    Unreadable,
}

impl Document {
    /// Opens a file of `format`. Faulty values do not stop it: only a file that cannot be
    /// understood at all does.
    pub fn parse(bytes: &[u8], format: &'static Format) -> Result<Self, Box<Diagnostic>> {
        let (text, encoding) = encoding::decode(bytes)?;
        format.check_version(&text, &syntax::parse(&text)?.root)?;
        Ok(Self { text: text.into_owned(), encoding, format })
    }

    /// Its text, without a byte-order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file to save.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.encoding.encode(&self.text)
    }

    /// The value at `path` just as it is written, with no default filled in.
    pub fn get(&self, path: &Path) -> Option<Value> {
        self.get_each(std::slice::from_ref(path)).pop()?
    }

    /// As [`get`](Self::get) for each of `paths`, in one pass over the file.
    pub fn get_each(&self, paths: &[Path]) -> Vec<Option<Value>> {
        let root = syntax::parse(&self.text).ok().map(|syntax| syntax.root);
        let get = |path: &Path| Some(self.place(root.as_ref()?).find(path.steps())?.node);
        paths.iter().map(|path| get(path).map(scalar::as_written)).collect()
    }

    /// Sets the value at `path`, adding the objects on the way that the file lacks. A value that
    /// already means the same, such as `"2.0"` for 2, is left as it is written.
    pub fn set(&mut self, path: &Path, value: &Value) -> Result<(), EditError> {
        self.edit(|root, layout| root.set(path, value, layout))
    }

    /// Sets each value of `changes`, going into its objects key by key. It takes one pass over the
    /// file, however many there are.
    pub fn merge(&mut self, changes: &Object) -> Result<(), EditError> {
        self.edit(|root, layout| root.merge(&Path::root(), changes, layout))
    }

    /// Removes the value at `path`, if there is one. Comments beside it and in it stay.
    pub fn remove(&mut self, path: &Path) -> Result<(), EditError> {
        let Some((last, parent)) = path.steps().split_last() else {
            return Err(EditError::Unreadable);
        };
        // A duplicate key would take the place of the one removed, so each goes in turn.
        loop {
            let length = self.text.len();
            self.edit(|root, layout| {
                let found = root.find(parent).and_then(|parent| {
                    Some(layout.remove(&Block::of(parent.node)?, parent.position(last)?))
                });
                Ok(found.unwrap_or_default())
            })?;
            if self.text.len() == length || matches!(last, Step::Index(_)) {
                return Ok(());
            }
        }
    }

    /// Puts `value` into a list, so that it is at `path`, which ends in an index. At index 0, a
    /// list that the file lacks is added.
    pub fn insert(&mut self, path: &Path, value: &Value) -> Result<(), EditError> {
        let misplaced = || EditError::NotInList(path.clone());
        let Some((&Step::Index(index), list)) = path.steps().split_last() else {
            return Err(misplaced());
        };
        self.edit(|root, layout| match root.find(list).map(|list| list.node) {
            None | Some(Node::NullKeyword(_)) if index == 0 => {
                root.set(&list.iter().cloned().collect(), &vec![value.clone()].into(), layout)
            }
            Some(node @ Node::Array(array)) if index <= array.elements.len() => {
                Ok(layout.add(&Block::of(node).ok_or_else(misplaced)?, index, &[(None, value)]))
            }
            _ => Err(misplaced()),
        })
    }

    /// Repeats the list element at `path` just after itself, with the comments inside it.
    pub fn duplicate(&mut self, path: &Path) -> Result<(), EditError> {
        self.edit(|root, layout| {
            let copy = || {
                let (last @ Step::Index(_), list) = path.steps().split_last()? else { return None };
                let list = root.find(list)?;
                Some(layout.repeat(&Block::of(list.node)?, list.position(last)?))
            };
            copy().ok_or_else(|| EditError::NotInList(path.clone()))
        })
    }

    fn place<'a>(&self, root: &'a Node<'a>) -> Place<'a> {
        Place { node: root, shape: &self.format.shape }
    }

    fn edit(
        &mut self,
        plan: impl FnOnce(Place, &Layout) -> Result<Vec<Splice>, EditError>,
    ) -> Result<(), EditError> {
        let text = {
            let root = syntax::parse(&self.text).map_err(|_| EditError::Unreadable)?.root;
            let layout = Layout::of(&self.text, &root);
            layout.apply(plan(self.place(&root), &layout)?)
        };
        if self.encoding.encode(&text).len() > MAX_BYTES || syntax::parse(&text).is_err() {
            return Err(EditError::Unreadable);
        }
        self.text = text;
        Ok(())
    }
}

/// A value of the file, and what it may be.
#[derive(Clone, Copy)]
struct Place<'a> {
    node: &'a Node<'a>,
    shape: &'a Shape,
}

impl Place<'_> {
    /// Which of its members or elements `step` leads to. Of two with one key, the later counts.
    fn position(self, step: &Step) -> Option<usize> {
        match (self.node, step) {
            (Node::Array(array), &Step::Index(index)) => {
                (index < array.elements.len()).then_some(index)
            }
            (Node::Object(object), Step::Key(key)) => {
                let mut names = object.properties.iter().map(|member| member.name.as_str());
                names.rposition(|name| self.shape.spelling(name) == self.shape.spelling(key))
            }
            _ => None,
        }
    }

    fn child(self, step: &Step) -> Option<Self> {
        let position = self.position(step)?;
        let node = match self.node {
            Node::Object(object) => &object.properties[position].value,
            other => &other.as_array()?.elements[position],
        };
        Some(Self { node, shape: self.shape.inside(step) })
    }

    fn find(self, steps: &[Step]) -> Option<Self> {
        steps.iter().try_fold(self, Self::child)
    }

    fn set(self, path: &Path, value: &Value, layout: &Layout) -> Result<Vec<Splice>, EditError> {
        let (mut place, mut reached) = (self, Path::root());
        let mut lacking = path.steps();
        while let Some(child) = lacking.first().and_then(|step| place.child(step)) {
            reached.push(lacking[0].clone());
            (place, lacking) = (child, &lacking[1..]);
        }
        let nested = lacking.iter().try_rfold(value.clone(), |inner, step| match step {
            Step::Key(key) => Ok(Object::from_iter([(key.clone(), inner)]).into()),
            Step::Index(_) => Err(EditError::NotInList(path.clone())),
        })?;
        match &nested {
            Value::Object(changes) if !lacking.is_empty() => place.merge(&reached, changes, layout),
            _ => Ok(place.replace(value, layout)),
        }
    }

    fn merge(
        self,
        path: &Path,
        changes: &Object,
        layout: &Layout,
    ) -> Result<Vec<Splice>, EditError> {
        if let Node::NullKeyword(_) = self.node {
            return Ok(self.replace(&changes.clone().into(), layout));
        }
        let (Node::Object(object), Some(block)) = (self.node, Block::of(self.node)) else {
            return Err(EditError::NotAnObject(path.clone()));
        };
        let members = self.shape.members(object);
        let (mut splices, mut new) = (Vec::new(), Vec::new());
        for (key, value) in changes {
            let Some(member) = members.get(self.shape.spelling(key)) else {
                new.push((Some(key.as_str()), value));
                continue;
            };
            let shape = self.shape.inside(&Step::Key(key.clone()));
            let child = Self { node: &member.value, shape };
            splices.extend(match value {
                Value::Object(changes) => child.merge(&path.key(key), changes, layout)?,
                _ => child.replace(value, layout),
            });
        }
        splices.extend(layout.add(&block, object.properties.len(), &new));
        Ok(splices)
    }

    fn replace(self, value: &Value, layout: &Layout) -> Vec<Splice> {
        // A list that does not shrink changes item by item, so that its comments stay in place.
        if let (Node::Array(old), Value::Array(new)) = (self.node, value)
            && let Some((kept, added)) = new.split_at_checked(old.elements.len())
            && let Some(block) = Block::of(self.node).filter(|_| layout.has_comments(self.node))
        {
            let shape = self.shape.inside(&Step::Index(0));
            let changed = old.elements.iter().zip(kept);
            let changes = changed.flat_map(|(node, new)| Self { node, shape }.replace(new, layout));
            let added: Vec<_> = added.iter().map(|value| (None, value)).collect();
            return changes.chain(layout.add(&block, kept.len(), &added)).collect();
        }
        let read = scalar::read(self.node, self.shape).map(|reading| reading.value);
        let old = read.unwrap_or_else(|_| scalar::as_written(self.node));
        let is_same = old == *value || (old.is_number() && old.as_f64() == value.as_f64());
        if is_same { Vec::new() } else { vec![layout.replace(self.node, value)] }
    }
}
