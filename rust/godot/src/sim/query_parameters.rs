//! The parameters of a physics query, which is asked many times in a tick.

use godot::meta::{AsArg, ref_to_arg};
use godot::obj::NewGd;
use godot::prelude::*;

/// They are kept as the engine's methods take them. Given a `&Gd`, gdext would clone and cast it.
pub struct QueryParameters<T: GodotClass>(Option<Gd<T>>);

impl<T: NewGd> Default for QueryParameters<T> {
    fn default() -> Self {
        Self(Some(T::new_gd()))
    }
}

impl<T: NewGd> QueryParameters<T> {
    pub fn edit(&mut self) -> &mut Gd<T> {
        self.0.get_or_insert_with(T::new_gd)
    }

    pub fn as_argument(&self) -> impl AsArg<Option<Gd<T>>> {
        ref_to_arg(&self.0)
    }
}
