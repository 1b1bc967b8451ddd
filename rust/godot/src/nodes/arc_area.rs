//! `ArcHitArea`: the core's arc as a node.

use enemy_attacks_core::attack::Ledger;
use enemy_attacks_core::enemy::Footprint;
use enemy_attacks_core::{HitArc, Mark};
use glam::DVec2;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use crate::convert::to_core;
use crate::nodes::brain::EnemyBrain;
use crate::sim::{Brain, Stage};
use crate::view::arc::{ShowsThreat, Threat};
use crate::view::visuals::MarkView;
use crate::{scene, target};

/// A flat arc that tells which targets are inside it. It deals no damage itself.
///
/// Alone it serves traps and weapons: it is aimed along its own +Z, and swings between
/// [method open] and [method close]. Beside an [EnemyBrain] it is driven by that brain: it takes
/// each attack's arc, marks all that the attack threatens on the ground, and emits for its hits.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct ArcHitArea {
    base: Base<Node3D>,
    /// From the apex to the rim. A target's radius adds to it, and the node's scale does not.
    #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 2.0)]
    reach: f64,
    /// From the facing to either edge: 180 is a full circle.
    #[export(range = (0.0, 180.0, 0.1, degrees))]
    #[init(val = 45.0)]
    half_angle_deg: f64,
    /// The group whose living members it tests, when it is on its own.
    #[export]
    #[init(val = "player".into())]
    target_group: StringName,
    /// Whether it draws itself on the ground while it is open or its brain attacks.
    #[export]
    #[init(val = true)]
    show_arc: bool,
    /// Its colour before the window opens, and in the editor.
    #[export]
    #[init(val = Color::from_rgba(1.0, 0.75, 0.2, 0.3))]
    telegraph_color: Color,
    /// Its colour while it can hit.
    #[export]
    #[init(val = Color::from_rgba(1.0, 0.15, 0.1, 0.55))]
    hot_color: Color,

    swing: Option<OpenWindow>,
    swings: u64,
    /// What its brain's attack threatens.
    driven: Threat,
    view: MarkView,
}

#[derive(Default)]
struct OpenWindow {
    ledger: Ledger<InstanceId>,
    has_been_tested: bool,
}

#[godot_api]
impl INode3D for ArcHitArea {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE if scene::is_editor() => {
                self.base_mut().set_process_internal(true)
            }
            Node3DNotification::ENTER_TREE => {
                self.brain().into_iter().for_each(|mut brain| brain.bind_mut().unbind());
                self.redraw();
            }
            Node3DNotification::EXIT_TREE | Node3DNotification::PREDELETE => {
                self.view = MarkView::default()
            }
            Node3DNotification::INTERNAL_PROCESS | Node3DNotification::VISIBILITY_CHANGED => {
                self.redraw()
            }
            Node3DNotification::INTERNAL_PHYSICS_PROCESS => {
                self.redraw();
                // Deferred, so that this node is neither borrowed nor on the stack when handlers run.
                self.to_gd().run_deferred_gd(|area| Self::test(&area));
            }
            _ => {}
        }
    }
}

#[godot_api]
impl ArcHitArea {
    /// `target` is inside. It is told of at most once in a swing.
    #[signal]
    fn hit(target: Option<Gd<Node3D>>);
    /// `target` is inside but invincible, and is safe from the rest of the swing.
    #[signal]
    fn dodged(target: Option<Gd<Node3D>>);

    /// Starts a swing, in which every target can be hit once again.
    #[func]
    fn open(&mut self) {
        self.swings += 1;
        self.swing = Some(OpenWindow::default());
        self.base_mut().set_physics_process_internal(true);
        self.redraw();
    }

    /// Ends the swing. One that has not lasted a physics tick is tested now.
    #[func(gd_self)]
    fn close(mut this: Gd<Self>) {
        let swings = this.bind().swings;
        if this.bind().swing.as_ref().is_some_and(|swing| !swing.has_been_tested) {
            Self::test(&this);
        }
        if this.is_instance_valid() && this.bind().swings == swings {
            this.set_physics_process_internal(false);
            let mut area = this.bind_mut();
            area.swing = None;
            area.redraw();
        }
    }

    /// Whether it is between [method open] and [method close], or its brain's window is open.
    #[func]
    fn is_open(&self) -> bool {
        let Threat { footprint, marks, .. } = &self.driven;
        self.swing.is_some()
            || footprint.is_some_and(|it| it.is_hot)
            || marks.iter().any(|it| it.is_hot)
    }

    /// Whether something of `radius` at the global `point` is inside. Height does not count.
    #[func]
    fn contains(&self, point: Vector3, #[opt(default = 0.0)] radius: f64) -> bool {
        let (Threat { footprint, marks, .. }, point) = (&self.driven, to_core(point));
        if footprint.is_none() && !marks.is_empty() {
            return marks.iter().any(|mark| mark.touches(point, radius));
        }
        let Footprint { arc, apex, facing, .. } = self.footprint();
        arc.contains(facing, point - apex, radius)
    }
}

impl ArcHitArea {
    fn brain(&self) -> Option<Gd<EnemyBrain>> {
        scene::children(&*self.base().get_parent()?).into_iter().next()
    }

    fn footprint(&self) -> Footprint {
        self.driven.footprint.unwrap_or_else(|| {
            let node = self.base();
            let place = if node.is_inside_tree() {
                node.get_global_transform()
            } else {
                node.get_transform()
            };
            let axis = to_core(place.basis.col_c());
            Footprint {
                arc: HitArc {
                    reach: self.reach.max(0.0),
                    half_angle_deg: self.half_angle_deg.max(0.0),
                },
                apex: to_core(place.origin),
                facing: DVec2::new(axis.x, axis.z).normalize_or(DVec2::Y),
                length: 0.0,
                is_hot: self.swing.is_some(),
            }
        })
    }

    fn redraw(&mut self) {
        let node = self.base().clone();
        let is_active = self.swing.is_some() || !self.driven.is_empty() || scene::is_editor();
        if !(is_active && self.show_arc && node.is_inside_tree() && node.is_visible_in_tree()) {
            return self.view.hide();
        }
        let own = self.driven.is_empty().then(|| [Mark::from(self.footprint())]);
        let marks = own.as_ref().map_or(&self.driven.marks[..], |own| own);
        let (hot, coming) = (self.hot_color, self.telegraph_color);
        let mask = if self.driven.is_empty() { 1 } else { self.driven.mask };
        // Most redraws ask nothing of the level.
        let stage = std::cell::LazyCell::new(|| (!scene::is_editor()).then(|| Stage::of(&node)));
        let floor = |from, depth, mask| stage.as_ref()?.floor_below(from, depth, mask);
        self.view.show(&node, marks, (mask, &floor), |mark| if mark.is_hot { hot } else { coming });
    }

    fn test(this: &Gd<Self>) {
        let Some(mut this) = scene::alive(this).filter(|this| this.is_inside_tree()) else {
            return;
        };
        let (swings, group) = (this.bind().swings, this.bind().target_group.clone());
        this.bind_mut().swing.iter_mut().for_each(|swing| swing.has_been_tested = true);
        let members: Vec<_> = this.get_tree().get_nodes_in_group(&group).iter_shared().collect();
        for member in members.iter().filter(|member| target::is_alive(member)) {
            let of_stats = || {
                Stage::of(&*scene::alive(member).filter(|it| it.is_inside_tree())?)
                    .radius_of(member)
            };
            let radius =
                target::own_radius(member).or_else(of_stats).unwrap_or(target::DEFAULT_RADIUS);
            let body = scene::alive(member).and_then(|member| member.try_cast::<Node3D>().ok());
            let Some(body) = body.filter(|body| body.is_inside_tree()) else { continue };
            if !this.is_instance_valid() || !this.is_inside_tree() || this.bind().swings != swings {
                return;
            }
            // A weapon does not hit whoever holds it.
            let is_inside = !body.is_ancestor_of(&this)
                && body.get_world_3d() == this.get_world_3d()
                && this.bind().contains(body.get_global_position(), radius);
            if is_inside
                && this
                    .bind_mut()
                    .swing
                    .as_mut()
                    .is_some_and(|swing| swing.ledger.claim(body.instance_id()))
            {
                let area = this.clone().upcast();
                target::emit_outcome(&area, member, target::outcome(member));
            }
        }
    }
}

#[godot_dyn]
impl ShowsThreat for ArcHitArea {
    fn show_threat(&mut self, threat: &Threat) {
        if let Some(Footprint { arc, .. }) = threat.footprint {
            (self.reach, self.half_angle_deg) = (arc.reach, arc.half_angle_deg);
        }
        self.driven.clone_from(threat);
        self.redraw();
    }
}
