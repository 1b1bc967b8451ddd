//! Arguments and properties that GDScript users expect, and gdext has no type for.

use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::meta::{GodotConvert, GodotImmutable};
use godot::prelude::*;
use godot::register::property::SimpleVar;

use crate::scene;

/// A node argument that may be left out. gdext gives no default to an `Option<Gd<_>>`.
#[derive(Debug, Clone, Copy)]
pub struct NodeArg(Option<InstanceId>);

impl NodeArg {
    pub const NULL: Self = Self(None);

    /// The node, if one was given and it is a `T`.
    pub fn get<T: GodotClass>(self) -> Option<Gd<T>> {
        scene::from_id(self.0)
    }
}

impl GodotConvert for NodeArg {
    type Via = Option<Gd<Node>>;

    fn godot_shape() -> GodotShape {
        Self::Via::godot_shape()
    }
}

impl ToGodot for NodeArg {
    type Pass = ByValue;

    fn to_godot(&self) -> Self::Via {
        self.get()
    }
}

impl FromGodot for NodeArg {
    fn try_from_godot(node: Self::Via) -> Result<Self, ConvertError> {
        Ok(Self(node.as_ref().map(Gd::instance_id)))
    }
}

// SAFETY: the trait asks for a type that is `Copy`.
unsafe impl GodotImmutable for NodeArg {}

/// A dictionary property that takes a typed dictionary too.
#[derive(Debug, Clone)]
pub struct LooseDictionary(pub AnyDictionary);

impl Default for LooseDictionary {
    fn default() -> Self {
        Self(VarDictionary::new().upcast_any_dictionary())
    }
}

impl GodotConvert for LooseDictionary {
    type Via = AnyDictionary;

    fn godot_shape() -> GodotShape {
        VarDictionary::godot_shape()
    }
}

impl ToGodot for LooseDictionary {
    type Pass = ByValue;

    fn to_godot(&self) -> Self::Via {
        self.0.clone()
    }
}

impl FromGodot for LooseDictionary {
    fn try_from_godot(dictionary: Self::Via) -> Result<Self, ConvertError> {
        Ok(Self(dictionary))
    }
}

impl SimpleVar for LooseDictionary {}
impl Export for LooseDictionary {}
