//! The nodes that play one enemy: its body, its rig, its model and its arc.

mod body_sync;
mod bone_paths;
mod crossfade;
mod enemy_scene;
mod model;
mod placer;
mod slide;
mod top_down;

use std::cell::{Cell, RefCell, RefMut};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use enemy_attacks_core::attack::Phase;
use enemy_attacks_core::clips::{Rig, WantedPath};
use enemy_attacks_core::enemy::{Enemy, State};
use enemy_attacks_core::fight::{EnemyId, Fight};
use enemy_attacks_core::ground::Body;
use enemy_attacks_core::kit::{Cue, Plan};
use glam::{DVec2, DVec3, Vec3};
use godot::classes::{PhysicsBody2D, PhysicsBody3D};
use godot::prelude::*;

use body_sync::BodySync;
use bone_paths::{BoneSampler, Part};
use crossfade::{Crossfade, Fade};
pub use enemy_scene::{BrainSetup, EnemyScene, Found, stats_of};
use model::Model;
pub use top_down::{Art, ArtSetup, TopDownSetup};

use super::arc::{DrivenArc, Threat};
use crate::characters::{Characters, Dimension, WITHIN_A_TICK};
use crate::convert::{to_core, to_godot};
use crate::scene;
use crate::view::between_ticks;
use crate::view::clips::{Animator, Jump, RigOwner};
use crate::view::visuals::Style;

/// How one enemy should stand now. It is a copy, so that the fight is free while nodes are written.
pub struct Pose {
    position: DVec3,
    /// Metres that it is above its floor, or below it.
    lift: f32,
    pub facing: DVec2,
    is_grounded: bool,
    is_jumping: bool,
    is_led: bool,
    /// It is chasing or loafing, and has no limit to its turns that catching up would break.
    may_lag_in_turns: bool,
    /// Its death clip is over.
    is_corpse: bool,
    teleports: u32,
    cue: Cue,
    fade: Fade,
    rig_owner: RigOwner,
    is_dead: bool,
    /// False leaves the rig as it is, to catch up later.
    poses_rig: bool,
    roll: f64,
    threat: Threat,
    /// The attack whose strike has started.
    strike: Option<Arc<Plan>>,
}

impl Pose {
    /// `now` is the seconds that its stage has been stepped.
    pub fn of(enemy: &Enemy, actor: &Actor, poses_rig: bool, now: f64) -> Self {
        let is_led = !enemy.controls().autonomous;
        let rig_owner = match enemy.cue().look.clip {
            _ if enemy.has_finished_dying() => RigOwner::Game(None),
            None if enemy.state() == State::Idle => {
                RigOwner::Game(enemy.kit().idle_clip().filter(|_| is_led))
            }
            _ => RigOwner::Brain,
        };
        let striking = enemy.attack().filter(|(_, playhead)| playhead.phase() != Phase::Telegraph);
        let (position, fsm) = (enemy.position(), enemy.fsm());
        Self {
            position,
            lift: (position.y - enemy.feet().y - enemy.controls().body.foot_depth) as f32,
            facing: enemy.facing(),
            is_grounded: position.y - enemy.feet().y <= enemy.controls().body.foot_depth + 1e-6,
            is_jumping: enemy.is_jumping(),
            is_led,
            may_lag_in_turns: matches!(enemy.state(), State::Chasing | State::Loafing)
                && fsm.turn_speed_deg.is_none(),
            is_corpse: enemy.has_finished_dying(),
            teleports: enemy.teleports(),
            cue: enemy.cue(),
            fade: Fade { seconds: fsm.blend_time, now, pace: enemy.pace_of_time() },
            rig_owner,
            is_dead: enemy.state() == State::Dead,
            poses_rig: poses_rig || rig_owner != RigOwner::Brain,
            roll: enemy.roll(),
            threat: actor.area.as_ref().map(|_| Threat::of(enemy)).unwrap_or_default(),
            strike: striking.map(|(plan, _)| plan.clone()),
        }
    }
}

pub struct Actor {
    pub brain: Gd<Node>,
    pub body_id: InstanceId,
    pub body_rid: Rid,
    pub shape: Body,
    /// The body's parent, as the core numbers it.
    pub home: u64,
    pub parent_origin: Vec3,
    pub area: Option<DrivenArc>,
    /// Why its model has no clips, if it has none.
    pub clip_fault: Option<String>,
    clip_speed: Cell<f64>,
    /// How near a character must be to matter, and whether one does. They spare most steps a look
    /// at `parts`.
    contact_range: f32,
    has_contacts: Cell<bool>,
    /// Writing these may run a script that orders the enemy about. They are then found borrowed and
    /// left alone, and catch up on the next step.
    nodes: RefCell<Nodes>,
}

#[expect(clippy::large_enum_variant, reason = "a box would cost each step a wait for memory")]
enum Nodes {
    Spatial(Parts),
    TopDown(top_down::Parts),
}

struct Parts {
    body_sync: BodySync,
    // Boxed, so that what every step reads stays small.
    animator: Option<Box<Animator>>,
    model: Option<Box<Model>>,
    shows_threat: bool,
    /// The attack whose strike is shown, and its clip.
    strike: Option<(Arc<Plan>, u32)>,
    /// By clip, the bone whose travel the core has been given.
    root_bones: HashMap<u32, String>,
    /// The same for walk clips that do not stay in place, and the clip that is shown.
    walk_bones: HashMap<u32, String>,
    clip: Option<u32>,
    crossfade: Option<Box<Crossfade>>,
}

impl Parts {
    fn speed(&self) -> Option<f64> {
        self.animator.as_ref()?.mixer().speed()
    }

    /// Call it whenever the rig has been posed.
    fn hold_motion_bone(&self) -> Option<()> {
        let bone = match &self.strike {
            Some((plan, clip)) => self.root_bones.get(clip).or(plan.attack().motion_bone.as_ref()),
            None => self.walk_bones.get(&self.clip?),
        }?;
        self.model.as_ref()?.hold_bone(bone)
    }

    /// Call it before the rig is posed.
    fn prepare_crossfade(&mut self, pose: &Pose) {
        let model = (pose.fade.seconds > 0.0).then(|| self.model.as_ref()?.node()).flatten();
        let Some(model) = model else { return self.crossfade = None };
        let fade = self.crossfade.get_or_insert_default();
        // The game's clips are its own to blend, and a corpse that is reset must not be seen to get up.
        let is_revived = std::mem::replace(&mut fade.is_dead, pose.is_dead) && !pose.is_dead;
        let may_fade = pose.rig_owner == RigOwner::Brain && !is_revived;
        fade.prepare(&model, pose.cue.take, pose.fade, may_fade);
    }
}

impl Actor {
    /// What is unchanged since the `previous` binding carries on unbroken.
    pub fn new(
        brain: Gd<Node>,
        enemy_scene: EnemyScene,
        setup: &BrainSetup,
        previous: Option<&Self>,
    ) -> Self {
        let EnemyScene { body, mixer, model, area, shape, extent, clip_fault, .. } = enemy_scene;
        let mut previous = previous.and_then(Self::parts);
        let (old_animator, old_model) = previous
            .as_mut()
            .map(|parts| (parts.animator.take(), parts.model.take()))
            .unwrap_or_default();
        let animator =
            mixer.map(|mixer| Box::new(Animator::new(mixer, old_animator.map(|it| *it))));
        let model = model.map(|node| match old_model {
            Some(old) if old.is(&node) => old,
            _ => Box::new(Model::new(node)),
        });
        let body_sync = BodySync::new(body.clone(), extent, setup);
        let parts = Parts {
            body_sync,
            animator,
            model,
            shows_threat: true,
            strike: None,
            root_bones: HashMap::new(),
            walk_bones: HashMap::new(),
            clip: None,
            crossfade: None,
        };
        Self {
            brain,
            body_id: body.instance_id(),
            body_rid: body.get_rid(),
            shape,
            home: body.get_parent().map_or(0, |parent| scene::number(parent.instance_id())),
            parent_origin: (body.get_parent_node_3d().filter(|parent| parent.is_inside_tree()))
                .map_or(Vec3::ZERO, |parent| to_core(parent.get_global_position()).as_vec3()),
            area,
            clip_fault,
            clip_speed: Cell::new(parts.speed().unwrap_or(1.0)),
            contact_range: extent.map_or(0.0, |extent| extent.reach()) + 2.0 * WITHIN_A_TICK,
            has_contacts: Cell::new(false),
            nodes: RefCell::new(Nodes::Spatial(parts)),
        }
    }

    /// Whether its nodes are being written, so that the caller is a script that this has set off.
    pub fn is_busy(&self) -> bool {
        self.nodes.try_borrow_mut().is_err()
    }

    /// Whether it has an AnimationTree in which no clip can be started.
    pub fn has_foreign_rig(&self) -> bool {
        let is_foreign = |animator: &Animator| !animator.mixer().can_play();
        self.parts().is_some_and(|parts| parts.animator.as_deref().is_some_and(is_foreign))
            || self.top_down().is_some_and(|parts| parts.art.animator().is_some_and(is_foreign))
    }

    /// Whether it has a skeleton, and none with this bone.
    pub fn lacks_bone(&self, name: &str) -> bool {
        self.parts()
            .is_some_and(|parts| parts.model.as_ref().is_some_and(|model| model.lacks_bone(name)))
    }

    /// The last speed above 0 that its AnimationPlayer had.
    pub fn clip_speed(&self) -> f64 {
        self.clip_speed.get()
    }

    /// Where the body is and faces, as far as it is known.
    pub fn whereabouts(&self) -> (DVec3, DVec2) {
        match self.nodes.try_borrow_mut().as_deref_mut() {
            Ok(Nodes::Spatial(parts)) => parts.body_sync.look_up(),
            Ok(Nodes::TopDown(parts)) => parts.look_up(),
            Err(_) => (DVec3::NAN, DVec2::ZERO),
        }
    }

    /// Has the processor load what it points to for each [`read`](Self::read) and [`show`](Self::show).
    pub fn prefetch_body(&self) {
        self.parts().into_iter().for_each(|parts| parts.body_sync.placer.prefetch());
    }

    /// Tells the fight what the game has changed since the last [`show`](Self::show).
    pub fn read(&self, fight: &mut Fight, id: EnemyId) {
        let Some(enemy) = fight.enemy(id).filter(|enemy| enemy.controls().present) else { return };
        let knows = || (enemy.position(), enemy.facing());
        let (moved, speed) = match self.nodes.try_borrow_mut().as_deref_mut() {
            Ok(Nodes::Spatial(parts)) => (parts.body_sync.moved_from(knows), parts.speed()),
            Ok(Nodes::TopDown(parts)) => (parts.moved_from(knows), parts.art.speed()),
            Err(_) => return,
        };
        if let Some(speed) = speed
            && self.clip_speed.replace(speed) != speed
        {
            let mut controls = *enemy.controls();
            controls.clip_speed = speed;
            fight.set_controls(id, controls);
        }
        if let Some((position, facing)) = moved {
            fight.place(id, position, facing);
        }
    }

    /// Has the next pose taken at once. In a replay the body still glides there on the screen.
    pub fn expect_jump(&self, jump: Jump) {
        if let Some(mut parts) = self.parts() {
            parts.body_sync.expect(jump);
            parts.animator.iter_mut().for_each(|it| it.expect(jump));
        }
        self.top_down().into_iter().for_each(|mut parts| parts.expect(jump));
    }

    /// As [`show`](Self::show), for a step of a replay: nothing but the body is written.
    pub fn show_body(&self, pose: &Pose) -> Option<DVec3> {
        if let Some(mut parts) = self.top_down() {
            parts.art.expect(Jump::Replay);
            parts.show_body(pose);
        }
        let mut parts = self.parts()?;
        parts.animator.iter_mut().for_each(|it| it.expect(Jump::Replay));
        parts.body_sync.show(pose)
    }

    /// Returns where the body is, if the engine has kept it from where it should be.
    pub fn show(self: &Rc<Self>, pose: &Pose) -> Option<DVec3> {
        if self.top_down().is_some_and(|mut parts| parts.show(pose)) {
            self.pose_between_ticks();
        }
        let mut parts = self.parts()?;
        if pose.poses_rig {
            parts.prepare_crossfade(pose);
            parts.clip = pose.cue.look.clip.map(|clip| clip.index);
        }
        let Parts { body_sync, animator, model, shows_threat, strike, .. } = &mut *parts;
        let held_at = body_sync.show(pose);
        *strike = pose.strike.clone().zip(pose.cue.look.clip.map(|clip| clip.index));
        if let Some(animator) = animator.as_mut().filter(|_| pose.poses_rig)
            && animator.show(&pose.cue, pose.rig_owner, pose.is_dead)
        {
            self.pose_between_ticks();
        }
        if let Some(model) = model {
            model.roll(pose.roll * body_sync.front(), self.shape);
        }
        if let Some(area) = &self.area
            && (std::mem::replace(shows_threat, !pose.threat.is_empty()) || *shows_threat)
        {
            area.show(&pose.threat);
        }
        if pose.poses_rig {
            parts.hold_motion_bone();
            parts.crossfade.iter_mut().for_each(|it| it.blend(0.0));
        }
        held_at
    }

    fn pose_between_ticks(self: &Rc<Self>) {
        let actor = Rc::downgrade(self);
        between_ticks::on_each_frame(move |share| {
            let Some(actor) = actor.upgrade() else { return };
            actor.top_down().into_iter().for_each(|mut it| it.art.show_between_ticks(share));
            if let Some(mut parts) = actor.parts() {
                parts.crossfade.iter_mut().for_each(|it| it.show_clip());
                parts.animator.iter_mut().for_each(|it| it.show_between_ticks(share));
                parts.hold_motion_bone();
                parts.crossfade.iter_mut().for_each(|it| it.blend(share));
            }
        });
    }

    /// `rig` with those of the `wanted` paths that its clips have. `None` if none is wanted.
    pub fn with_paths(&self, rig: &Rig, wanted: &[WantedPath]) -> Option<Rig> {
        self.parts()?.root_bones.clear();
        let mut rig = (!wanted.is_empty()).then(|| rig.clone())?;
        let (roots, bones): (Vec<_>, Vec<_>) = wanted.iter().partition(|it| it.is_root_motion);
        for root in &roots {
            let path = self.root_path(root.clip, root.bone.as_deref());
            rig = rig.with_root_path(root.clip, path.unwrap_or_default());
        }
        for (clip, bone) in bones.iter().filter_map(|it| Some((it.clip, it.bone.as_deref()?))) {
            let held = roots.iter().filter(|it| it.clip == clip).find_map(|it| it.bone.as_deref());
            rig = rig.with_bone_path(
                clip,
                bone,
                self.bone_path(clip, bone, held).unwrap_or_default(),
            );
        }
        Some(rig)
    }

    /// `rig` with the paths of its feet in these `clips`. `None` if there are none.
    pub fn with_feet(&self, rig: &Rig, clips: &[u32]) -> Option<Rig> {
        self.parts()?.walk_bones.clear();
        let sampler = (!clips.is_empty()).then(|| self.sampler())??;
        let (feet, mut rig) = (sampler.feet(), rig.clone());
        for (clip, steps) in clips.iter().filter_map(|&it| Some((it, sampler.steps(it, &feet)?))) {
            rig = rig.with_foot_paths(clip, steps.paths);
            let held = steps.travelling_bone.map(|bone| (clip, bone));
            self.parts()?.walk_bones.extend(held);
        }
        Some(rig)
    }

    /// Where a bone, or else a node of that name, is in the world now.
    pub fn bone_place(&self, name: &str) -> Option<Vector3> {
        Part::named(&scene::from_id(Some(self.body_id))?, name)?.place()
    }

    /// Whether its body has a bone or a node of that name.
    pub fn has_joint(&self, name: &str) -> bool {
        scene::from_id(Some(self.body_id)).is_some_and(|it| Part::named(&it, name).is_some())
    }

    /// Its bones, or its nodes if it has none.
    pub fn joint_names(&self) -> Vec<String> {
        scene::from_id(Some(self.body_id)).map_or(Vec::new(), |body| bone_paths::names_below(&body))
    }

    /// The origin and the +Y of `bone` through a clip, in the enemy's frame, as it will be shown.
    /// So scale the model and take the clip's [`root_path`](Self::root_path) first.
    pub fn bone_path(
        &self,
        clip: u32,
        bone: &str,
        motion_bone: Option<&str>,
    ) -> Option<Vec<(DVec3, DVec3)>> {
        let root_bone = self.parts()?.root_bones.get(&clip).cloned();
        self.sampler()?.bone_path(clip, bone, root_bone.as_deref().or(motion_bone))
    }

    /// A clip's travel in the enemy's frame, by which the core is to move the body. From now on it
    /// is kept out of the pose in that clip's strikes.
    pub fn root_path(&self, clip: u32, motion_bone: Option<&str>) -> Option<Vec<DVec2>> {
        let motion = self.sampler()?.root_motion(clip, motion_bone)?;
        self.parts()?.root_bones.extend(motion.bone.map(|bone| (clip, bone)));
        Some(motion.path)
    }

    fn sampler(&self) -> Option<BoneSampler> {
        let (body, parts) = (scene::from_id(Some(self.body_id))?, self.parts()?);
        let mixer =
            Some(parts.animator.as_ref()?.mixer()).filter(|mixer| mixer.is_alive())?.clone();
        let front = parts.body_sync.front();
        Some(BoneSampler::new(body, mixer, parts.model.as_deref(), front, self.shape.foot_depth))
    }

    /// Keeps the body, as it was last shown, from moving any of `characters`. No script runs.
    pub fn spare(&self, characters: &Characters<PhysicsBody3D>, pose: &Pose) {
        if self.may_touch(characters, pose)
            && let Some(mut parts) = self.parts()
        {
            self.has_contacts.set(parts.body_sync.spare(characters, pose));
        }
    }

    /// The same for a body that is seen from above.
    pub fn spare_2d(&self, characters: &Characters<PhysicsBody2D>, pose: &Pose) {
        if self.may_touch(characters, pose)
            && let Some(mut parts) = self.top_down()
        {
            self.has_contacts.set(parts.spare(characters, pose));
        }
    }

    /// How its attacks are drawn, if it is seen from above.
    pub fn style(&self) -> Option<Style> {
        Some(self.top_down()?.style)
    }

    fn may_touch<B: Dimension>(&self, characters: &Characters<B>, pose: &Pose) -> bool {
        self.has_contacts.get()
            || pose.is_corpse
            || characters.any_near(to_godot(pose.position), self.contact_range)
    }

    /// `None` while they are being written, and for the other kind of enemy.
    fn parts(&self) -> Option<RefMut<'_, Parts>> {
        let nodes = self.nodes.try_borrow_mut().ok()?;
        RefMut::filter_map(nodes, |it| if let Nodes::Spatial(it) = it { Some(it) } else { None })
            .ok()
    }

    fn top_down(&self) -> Option<RefMut<'_, top_down::Parts>> {
        let nodes = self.nodes.try_borrow_mut().ok()?;
        RefMut::filter_map(nodes, |it| if let Nodes::TopDown(it) = it { Some(it) } else { None })
            .ok()
    }

    /// Its model's node, and where that would be with no roll and no lift.
    pub fn bare_model(&self) -> Option<(Gd<Node3D>, Transform3D)> {
        self.parts()?.model.as_ref()?.bare()
    }

    pub fn fit_model(&self, scale: Option<f64>, lift: f64) {
        if let Some(mut parts) = self.parts()
            && let Some(model) = &mut parts.model
        {
            model.set_scale(scale);
            model.set_lift(lift as f32);
        }
    }
}
