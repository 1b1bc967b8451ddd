//! One step of each horde: read its targets, run the core, tell what has happened, and draw.

use std::rc::Rc;

use enemy_attacks_core::attack::Outcome;
use enemy_attacks_core::fight::{Answer, Damage};
use enemy_attacks_core::horde::{Contact, FARTHEST, MOST_TARGETS, Settings, Target};
use glam::{Vec3, Vec3Swizzles};
use godot::prelude::*;
use smallvec::SmallVec;

use super::orders::NO_MEMBER;
use super::{HordeHandle, HordeSetup, Space, level};
use crate::sim::Stage;
use crate::sim::contacts::tell_of_contact;
use crate::sim::patrol::layout;
use crate::target::Hit;
use crate::view::between_ticks;
use crate::{scene, target};

/// A horde that is sped up takes its step in parts no longer than this, and no more than these.
const LONGEST_PART: f64 = 0.1;
const FASTEST_TIME: f64 = 16.0;

type Few<T> = SmallVec<[T; MOST_TARGETS]>;

impl Stage {
    pub(in crate::sim) fn step_hordes(&self, seconds: f64) {
        self.admit_hordes();
        for horde in self.hordes() {
            let Some(setup) = horde.setup().filter(|_| horde.node.can_process()) else { continue };
            horde.follow_breed(&setup);
            horde.follow_level(&setup);
            let seconds = seconds * setup.time_scale.clamp(0.0, FASTEST_TIME);
            let seconds = if seconds.is_nan() { 0.0 } else { seconds };
            let parts = (seconds / LONGEST_PART - 1e-6).ceil().max(1.0);
            for _ in 0..parts as u32 {
                self.step_horde(&horde, &setup, (seconds / parts) as f32);
            }
        }
    }

    pub(in crate::sim) fn draw_hordes(&self) {
        self.hordes().for_each(|horde| horde.draw());
    }

    fn step_horde(&self, horde: &HordeHandle, setup: &HordeSetup, seconds: f32) {
        if horde.link.horde.borrow().is_empty() {
            return;
        }
        let (nodes, targets) = self.targets_of(horde, &setup.target_group);
        if !self.may_go_on(horde) {
            return;
        }
        let settings = Settings {
            difficulty: self.fight().settings().difficulty,
            max_attackers: setup.max_attackers.clamp(0, u32::MAX.into()) as u32,
            keeps_trails: between_ticks::tick().is_some(),
        };
        horde.link.horde.borrow_mut().step(seconds, &targets, settings);
        horde.link.stepped.set(seconds);
        horde.link.needs_drawing.set(true);

        // What these handlers do to other enemies is told afterwards, so signals do not nest.
        let announcing = self.announcing.raise();
        self.tell_of_deaths(horde);
        let contact_at = |place: usize| horde.link.horde.borrow().contacts().get(place).copied();
        for contact in (0..).map_while(contact_at) {
            if self.may_go_on(horde) && horde.link.horde.borrow().still_holds(&contact) {
                self.resolve_for(horde, &contact, &nodes[contact.target], setup.damage_scale);
            }
        }
        self.simulation.borrow_mut().replays.end_events();
        drop(announcing);
        self.announce();
    }

    /// False once a script has taken the horde away, or has given a save that will undo this step.
    fn may_go_on(&self, horde: &HordeHandle) -> bool {
        self.holds(horde) && self.simulation.borrow().waiting_save.is_none()
    }

    /// The living members of `group` in the horde's world. It runs their scripts.
    fn targets_of(&self, horde: &HordeHandle, group: &StringName) -> (Few<Gd<Node>>, Few<Target>) {
        let world = horde.node().and_then(|node| world_of(&node));
        let members = scene::tree().map(|tree| tree.get_nodes_in_group(group)).unwrap_or_default();
        let members: Few<_> = members.iter_shared().collect();
        let mut seen = members.into_iter().filter_map(|node| {
            let is_here = node.is_instance_valid() && world.is_some() && world_of(&node) == world;
            let target = is_here.then(|| self.see(&node, horde.space))??;
            Some((node, target))
        });
        let (nodes, targets): (Few<_>, Few<_>) = seen.by_ref().take(MOST_TARGETS).unzip();
        if seen.next().is_some() {
            horde.link.warnings.once_for("targets".into(), || {
                format!(
                    "{}: a horde fights only the first {MOST_TARGETS} living members of the group \
                     \"{group}\". Give it a target_group with fewer.",
                    horde.describe()
                )
            });
        }
        targets.iter().for_each(|it| horde.warn_if_beyond_paths(it.position));
        (nodes, targets)
    }

    fn see(&self, node: &Gd<Node>, space: Space) -> Option<Target> {
        let own_radius = target::own_radius(node).map(|it| it / f64::from(space.scale()));
        if !(self.can_be_fought(node.instance_id_unchecked()) && target::is_alive(node)) {
            return None;
        }
        let at = space.place_of(node).filter(|it| it.abs().cmple(Vec3::splat(FARTHEST)).all())?;
        let (radius, depth) = match space {
            Space::Spatial => (self.radius_of(node), target::foot_depth(&node.clone().cast())),
            Space::Flat(pixels) => {
                let size = layout::box_of(&node.clone().cast()).map(|it| it.max - it.min);
                (size.map(|it| it.min_element() / 2.0 / f64::from(pixels)), 0.0)
            }
        };
        let radius = own_radius.or(radius).unwrap_or(target::DEFAULT_RADIUS) as f32;
        Some(Target { position: at.xz(), feet: at.y - depth as f32, radius: radius.min(FARTHEST) })
    }

    fn tell_of_deaths(&self, horde: &HordeHandle) {
        let core = horde.link.horde.borrow();
        let Some(node) = horde.node().filter(|_| !core.deaths().is_empty()) else { return };
        let ids: PackedInt64Array = core.deaths().iter().map(|(id, _)| id.0 as i64).collect();
        let places = core.deaths().iter().map(|&(_, at)| at * horde.space.scale());
        let positions = match horde.space {
            Space::Spatial => {
                PackedArray::from_iter(places.map(|it| Vector3::new(it.x, it.y, it.z))).to_variant()
            }
            Space::Flat(_) => {
                PackedArray::from_iter(places.map(|it| Vector2::new(it.x, it.z))).to_variant()
            }
        };
        drop(core);
        self.note_horde_event(node.instance_id(), ids.as_slice());
        scene::emit(&node, "members_died", &[ids.to_variant(), positions]);
    }

    fn resolve_for(&self, horde: &HordeHandle, contact: &Contact, target: &Gd<Node>, scale: f64) {
        let breed = horde.link.horde.borrow().breed().clone();
        let Some(plan) = breed.plan(contact.attack) else { return };
        let Some(outcome) = scene::alive(target).and_then(|it| self.outcome_on(&it)) else {
            return;
        };
        let (attack, space, direction) = (plan.attack(), horde.space, level(contact.direction));
        let mut hit = Hit {
            attack_id: &attack.id,
            kind: attack.kind.name(),
            damage: plan.damage(scale),
            knockback: space.vector(direction * attack.knockback as f32 * space.scale()),
            knockdown: attack.knockdown,
            technique: "",
            element: "",
            status: plan.status().filter(|_| contact.has_status),
            position: space.vector(contact.position * space.scale()),
            direction: space.vector(direction),
        }
        .to_dictionary();
        hit.set("member", contact.member.map_or(NO_MEMBER, |id| id.0 as i64));
        let question = || {
            let mut question = hit.duplicate_shallow();
            question.set("attacker", &scene::or_null(horde.node().as_ref()));
            question.set("melee", contact.member.is_some());
            question.set("blockable", attack.blockable);
            question.set("parryable", attack.parryable);
            question
        };
        self.simulation.borrow_mut().replays.end_events();
        let answer = match outcome {
            Outcome::Hit => target::answer(target, question, &self.warnings),
            Outcome::Dodged => Answer::Dodged,
        };
        let mut answer = horde.link.horde.borrow().allows(contact, answer);
        let event = (contact.member.map(|id| id.0), answer.name());
        self.note_horde_event(horde.node.instance_id_unchecked(), event);
        // The hit may change the scene, and so take this one out of the tree.
        let director = self.director().map(DynGd::into_gd);
        if answer == Answer::Hit {
            let mut damage = Damage::default();
            damage.origin = Some((contact.position - direction).as_dvec3());
            damage.unblockable = !attack.blockable;
            answer = self.hand_over(horde.node().as_ref(), target, &hit, damage);
        }
        horde.link.horde.borrow_mut().answer(contact, answer);
        tell_of_contact(horde.node().as_ref(), director, target, answer, &hit);
    }
}

impl HordeHandle {
    fn draw(&self) {
        let Some((setup, node)) = self.setup().zip(self.node()) else { return };
        // Adding a node runs scripts, so the view is taken out of its cell meanwhile.
        let mut view = self.link.view.take();
        let is_new = view.dress(&node, &setup.art, &|fault| self.warn(fault));
        self.link.view.replace(view);
        if !(self.link.needs_drawing.take() || is_new) {
            return;
        }
        let (link, scale) = (Rc::downgrade(&self.link), self.space.scale());
        let seconds = self.link.stepped.take();
        let show = move |share: f64| {
            let Some(link) = link.upgrade() else { return };
            let horde = &mut link.horde.borrow_mut();
            link.view.borrow_mut().draw(horde, scale, 1.0 - share as f32, seconds);
        };
        match between_ticks::tick() {
            Some(tick) if seconds > 0.0 => {
                if self.link.smoothed_tick.replace(tick) != tick {
                    between_ticks::on_each_frame(show);
                }
                // If no step follows, it is drawn once more, where it has come to rest.
                self.link.needs_drawing.set(true);
            }
            _ => show(1.0),
        }
    }
}

fn world_of(node: &Gd<Node>) -> Option<InstanceId> {
    match node.is_inside_tree().then(|| node.clone().try_cast::<Node3D>())? {
        Ok(node) => Some(node.get_world_3d()?.instance_id()),
        Err(node) => Some(node.try_cast::<Node2D>().ok()?.get_world_2d()?.instance_id()),
    }
}
