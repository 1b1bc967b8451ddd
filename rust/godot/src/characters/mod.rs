//! The game's own characters, and how enemies' bodies keep from moving them. No script runs in here.
//!
//! An enemy is moved by writing its position, so the engine would have any character in its way get
//! out of it: through a wall, if need be.

mod contact;
mod dimension;
mod extent;
mod from_above;

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use godot::prelude::*;

pub use contact::{Contacts, WITHIN_A_TICK};
pub use dimension::{Dimension, outline_2d};
use enemy_attacks_core::ground::{Body, Cylinder};
pub use extent::{Extent, Outline};
use glam::DVec3;

use crate::convert::{to_core, to_godot};
use crate::scene;

/// Steps between two readings of a character's shapes.
const STEPS_PER_READING: u64 = 15;
/// Metres of overlap in height below which one body is over another, and not beside it.
const LEVEL_WITH: f32 = 0.05;

/// Every character in the tree that is no enemy, as it was at the start of the step.
pub struct Characters<B: Dimension> {
    /// In the order of their X.
    all: Vec<Character<B>>,
    view: B::View,
    widest: f32,
    steps: u64,
    arrivals: Rc<RefCell<HashSet<InstanceId>>>,
    /// Tells of nodes that enter the tree, from the first step on.
    listener: Option<Callable>,
}

struct Character<B: Dimension> {
    body: Gd<B>,
    /// `None` while it has no shape that is enabled.
    extent: Option<Extent>,
    centre: Vector3,
    is_new: bool,
}

impl<B: Dimension> Default for Characters<B> {
    fn default() -> Self {
        Self::seen(B::View::default())
    }
}

impl<B: Dimension> Characters<B> {
    pub fn seen(view: B::View) -> Self {
        let (all, arrivals) = Default::default();
        Self { all, view, widest: 0.0, steps: 0, arrivals, listener: None }
    }

    pub fn begin_step(&mut self) {
        self.steps += 1;
        if self.listener.is_none() {
            self.listen();
        }
        self.admit_arrivals();
        let (steps, view) = (self.steps, self.view);
        self.all.retain_mut(|character| character.update(steps, view).is_some());
        self.all.sort_by(|a, b| a.centre.x.total_cmp(&b.centre.x));
        let extents = self.all.iter().filter_map(|character| character.extent);
        self.widest = extents.map(|extent| extent.outer_radius()).fold(0.0, f32::max);
    }

    /// False if no character's side is within `reach` of the vertical through `point`.
    pub fn any_near(&self, point: Vector3, reach: f32) -> bool {
        self.near(point, reach).next().is_some()
    }

    /// Those whose side may be within `reach` of the vertical through `point`.
    fn near(&self, point: Vector3, reach: f32) -> impl Iterator<Item = (&Character<B>, Extent)> {
        let reach = reach + self.widest;
        let first = self.all.partition_point(|it| it.centre.x < point.x - reach);
        let in_range =
            self.all[first..].iter().take_while(move |it| it.centre.x <= point.x + reach);
        in_range
            .filter(move |it| (it.centre.z - point.z).abs() <= reach && it.body.is_instance_valid())
            .filter_map(|it| Some((it, it.extent?)))
    }

    fn listen(&mut self) {
        let Some(mut tree) = scene::tree() else { return };
        let present = tree.get_root().map(|root| scene::all_below::<B>(&root)).unwrap_or_default();
        self.arrivals.borrow_mut().extend(present.iter().map(Gd::instance_id));
        let arrivals = self.arrivals.clone();
        let listener = Callable::from_fn("note_character", move |arguments| {
            let body = arguments.first().and_then(|node| node.try_to::<Gd<Node>>().ok());
            let body = body.and_then(|node| node.try_cast::<B>().ok());
            arrivals.borrow_mut().extend(body.filter(B::can_walk).map(|body| body.instance_id()));
        });
        tree.connect("node_added", &listener);
        self.listener = Some(listener);
    }

    fn admit_arrivals(&mut self) {
        let mut arrivals = self.arrivals.take();
        if arrivals.is_empty() {
            return;
        }
        for known in &self.all {
            arrivals.remove(&known.body.instance_id_unchecked());
        }
        let bodies = arrivals.into_iter().filter_map(|id| scene::from_id(Some(id)));
        self.all.extend(bodies.filter(B::can_walk).map(|body| Character {
            body,
            extent: None,
            centre: Vector3::ZERO,
            is_new: true,
        }));
    }
}

impl<B: Dimension> Drop for Characters<B> {
    fn drop(&mut self) {
        if let (Some(listener), Some(mut tree)) = (&self.listener, scene::tree())
            && tree.is_connected("node_added", listener)
        {
            tree.disconnect("node_added", listener);
        }
    }
}

impl<B: Dimension> Character<B> {
    /// `None` if it has left the tree, or turns out to be an enemy.
    fn update(&mut self, steps: u64, view: B::View) -> Option<()> {
        let node = scene::alive(&self.body)?.upcast::<Node>();
        node.is_inside_tree().then_some(())?;
        let turn = steps.wrapping_add(scene::number(node.instance_id()));
        if std::mem::take(&mut self.is_new) || turn.is_multiple_of(STEPS_PER_READING) {
            let is_brain = |child: Gd<Node>| B::BRAINS.iter().any(|&class| child.is_class(class));
            let is_enemy = node.get_children().iter_shared().any(is_brain);
            (!is_enemy).then_some(())?;
            self.extent = B::extent(&self.body, view);
        }
        if let Some(extent) = &self.extent {
            self.centre = B::centre(&self.body, extent, view);
        }
        Some(())
    }
}

impl<B: Dimension> Characters<B> {
    /// The answer to [`Terrain::character_near`](enemy_attacks_core::ground::Terrain), in `space`.
    pub fn nearest(&self, space: Rid, body: &Body, feet: DVec3, reach: f64) -> Option<Cylinder> {
        let (point, reach) = (to_godot(feet), (body.radius + reach) as f32);
        let in_reach = self.near(point, reach).filter_map(|(character, extent)| {
            let (radius, height) = (extent.inner_radius(), extent.size.y);
            let base = character.centre - Vector3::UP * height / 2.0;
            let gap = (base.x - point.x).hypot(base.z - point.z) - radius;
            let levels = LEVEL_WITH - height..body.height as f32 - LEVEL_WITH;
            let other = &character.body;
            let is_in_the_way = gap < reach
                && levels.contains(&(base.y - point.y))
                && B::meets(other, body.collision_layer, body.collision_mask)
                && B::space(other) == space;
            let cylinder =
                Cylinder { base: to_core(base), height: height.into(), radius: radius.into() };
            is_in_the_way.then_some((gap, cylinder))
        });
        Some(in_reach.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }
}
