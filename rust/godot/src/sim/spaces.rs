//! Whether a stage's fight is in 3D or seen from above. Its enemies decide, and must agree.

use super::Stage;
use super::binding::BrainNode;
use crate::scene;
use crate::space::Space;

impl Stage {
    pub fn space(&self) -> Space {
        self.space.get()
    }

    /// Has the fight take the space of `brain`, unless another holds it to its own. False if `brain`
    /// has no place in that.
    pub(super) fn make_space_for(&self, brain: &BrainNode) -> bool {
        let current = self.space();
        let wanted = brain.dyn_bind().space().or_in_world_of(current);
        if wanted == current {
            return true;
        }
        let holds = |other: &BrainNode| {
            other.is_inside_tree()
                && other.dyn_bind().space() == current
                && !scene::is_being_freed(other.clone().into_gd())
        };
        let Some(holder) = self.bindings.borrow().enemies.find_brain(holds) else {
            self.change_space(wanted);
            return true;
        };
        let is_like = wanted.is_like(current);
        let [name, other] = [brain, &holder].map(|it| scene::describe(it));
        self.warnings.once_for(format!("space {is_like}"), || match is_like {
            true => format!(
                "{name}: pixels_per_metre is {}, but {other} has {}, which is used for both. Give all \
                 the top-down enemies of a level the same.",
                wanted.scale(),
                current.scale(),
            ),
            false => format!(
                "{name} does nothing while {other} is in the tree, since one director runs either 3D \
                 enemies or the top-down ones of one World2D. Put one of the two in a SubViewport \
                 that has own_world_3d on."
            ),
        });
        is_like
    }

    fn change_space(&self, space: Space) {
        let is_like = self.space.replace(space).is_like(space);
        let mut bindings = self.bindings.borrow_mut();
        bindings.targets.forget_listings();
        let _gone = (bindings.walls.take(), std::mem::take(&mut bindings.canvas));
        drop(bindings);
        // They were measured at the old scale.
        let rescaled =
            self.enemy_ids().into_iter().filter(|_| is_like).filter_map(|id| self.brain(id));
        rescaled.for_each(|mut brain| brain.dyn_bind_mut().unbind());
    }
}
