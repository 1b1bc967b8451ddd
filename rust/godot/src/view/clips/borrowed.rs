//! Gives a model that has no clips those of another: its stats' `animation_model_id`.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::rc::Rc;

use godot::classes::animation::TrackType;
use godot::classes::{
    Animation, AnimationLibrary, AnimationPlayer, DirAccess, PackedScene, ResourceLoader,
    Skeleton3D,
};
use godot::prelude::*;

use super::mixer::has_clips;
use crate::scene;
use crate::settings::MODELS_FOLDER;

/// As in the enemy room: of two models with one name, the earlier kind is used.
const MODEL_KINDS: [&str; 7] = ["glb", "gltf", "fbx", "blend", "dae", "tscn", "scn"];
/// On a player whose clips are borrowed, the model that they came from.
const LENDER_META: &str = "_enemy_attacks_lender";

type Libraries = Vec<(StringName, Gd<AnimationLibrary>)>;
/// For each of a lender's [`Target`]s, the path to the same thing in the borrower, if it has one.
type Paths = Vec<Option<String>>;
/// A lender, or why there is none.
type Found = Result<Rc<Lender>, String>;

thread_local! {
    /// By models folder and model id.
    static LENDERS: RefCell<HashMap<(String, String), Found>> = RefCell::default();
}

struct Lender {
    libraries: Libraries,
    targets: Vec<Target>,
    /// Copies of the libraries for models whose nodes lie at other paths.
    copies: RefCell<HashMap<Paths, Libraries>>,
}

/// What a track animates.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Target {
    path: String,
    is_bone: bool,
}

/// Whether `path` is that of an imported model, and not of one of Godot's own scenes.
pub fn is_model_file(path: &GString) -> bool {
    let kind = path.get_extension().to_string().to_lowercase();
    MODEL_KINDS.contains(&kind.as_str()) && !kind.ends_with("scn")
}

/// Whether `player` has no clips of its own.
pub fn may_borrow(player: &Gd<AnimationPlayer>) -> bool {
    player.has_meta(LENDER_META) || !has_clips(player)
}

/// Gives the clips of the model `lender_id` to `player`, or to a new one under `model`.
pub fn borrow_clips(
    model: &Gd<Node3D>,
    player: Option<Gd<AnimationPlayer>>,
    lender_id: &str,
) -> Result<(), String> {
    let has_them = |player: &Gd<AnimationPlayer>| {
        player.has_meta(LENDER_META) && player.get_meta(LENDER_META) == lender_id.to_variant()
    };
    if player.as_ref().is_some_and(has_them) {
        return Ok(());
    }
    let lender = lender(lender_id)?;
    let own_root = player.as_ref().and_then(|it| it.get_node_or_null(&it.get_root_node()));
    let root = own_root.unwrap_or_else(|| model.clone().upcast());
    let paths = lender.paths_under(&root);
    if paths.iter().all(Option::is_none) && !paths.is_empty() {
        return Err(format!("the clips of {lender_id:?} move no bone or node that it has"));
    }

    let is_new = player.is_none();
    let mut player = player.unwrap_or_else(AnimationPlayer::new_alloc);
    for name in player.get_animation_library_list().iter_shared() {
        player.remove_animation_library(&name);
    }
    for (name, library) in lender.libraries_for(paths) {
        player.add_animation_library(&name, &library);
    }
    player.set_meta(LENDER_META, &lender_id.to_variant());
    if is_new {
        player.set_name("AnimationPlayer");
        model.clone().add_child(&player);
    }
    Ok(())
}

/// The clips are Godot's objects, and must go before Godot does.
pub fn forget_lenders() {
    LENDERS.take();
}

fn lender(id: &str) -> Found {
    let key = (MODELS_FOLDER.get(), id.to_owned());
    if let Some(known) = LENDERS.with_borrow(|lenders| lenders.get(&key).cloned()) {
        return known;
    }
    let found = Lender::load(&key.0, id).map(Rc::new);
    LENDERS.with_borrow_mut(|lenders| lenders.insert(key, found.clone()));
    found
}

impl Lender {
    fn load(folder: &str, id: &str) -> Result<Self, String> {
        let path = find_model(folder, id).ok_or_else(|| {
            let setting = MODELS_FOLDER.name;
            format!("its animation_model_id {id:?} is no model in {folder} (the setting {setting})")
        })?;
        let model = try_load::<PackedScene>(&path).ok().and_then(|scene| scene.instantiate());
        let model = model.ok_or_else(|| format!("{path} does not load as a scene"))?;
        let player = scene::all_below::<AnimationPlayer>(&model).into_iter().find(has_clips);
        let libraries: Option<Libraries> = player.map(|player| {
            let named =
                |name: StringName| Some((name.clone(), player.get_animation_library(&name)?));
            player.get_animation_library_list().iter_shared().filter_map(named).collect()
        });
        model.free();
        let libraries = libraries.ok_or_else(|| format!("{path} has none to lend"))?;

        let mut targets = BTreeSet::new();
        for (_, clip) in libraries.iter().flat_map(|(_, library)| clips_of(library)) {
            targets.extend((0..clip.get_track_count()).map(|track| Target::of(&clip, track)));
        }
        Ok(Self { libraries, targets: Vec::from_iter(targets), copies: RefCell::default() })
    }

    fn paths_under(&self, root: &Gd<Node>) -> Paths {
        let skeletons = scene::all_below(root);
        self.targets.iter().map(|target| target.path_under(root, &skeletons)).collect()
    }

    fn libraries_for(&self, paths: Paths) -> Libraries {
        if self.targets.iter().zip(&paths).all(|(own, path)| path.as_ref() == Some(&own.path)) {
            return self.libraries.clone();
        }
        let copy_all = |paths: &Paths| {
            let copy =
                |(name, library): &(StringName, _)| (name.clone(), self.copy(library, paths));
            self.libraries.iter().map(copy).collect()
        };
        self.copies.borrow_mut().entry(paths).or_insert_with_key(copy_all).clone()
    }

    /// The library with its tracks pointed at `paths`, less those that have none.
    fn copy(&self, library: &Gd<AnimationLibrary>, paths: &Paths) -> Gd<AnimationLibrary> {
        let mut copies = AnimationLibrary::new_gd();
        for (name, clip) in clips_of(library) {
            let mut copy = clip.duplicate_resource();
            for track in (0..clip.get_track_count()).rev() {
                let target = self.targets.binary_search(&Target::of(&clip, track)).ok();
                match target.and_then(|target| paths[target].as_ref()) {
                    Some(path) => copy.track_set_path(track, path),
                    // A compressed track cannot be removed.
                    None if copy.track_is_compressed(track) => copy.track_set_enabled(track, false),
                    None => copy.remove_track(track),
                }
            }
            copies.add_animation(&name, &copy);
        }
        copies
    }
}

impl Target {
    fn of(clip: &Gd<Animation>, track: i32) -> Self {
        let path = clip.track_get_path(track).to_string();
        let moves = [TrackType::POSITION_3D, TrackType::ROTATION_3D, TrackType::SCALE_3D];
        Self { is_bone: moves.contains(&clip.track_get_type(track)) && path.contains(':'), path }
    }

    /// The same path if `root` has it, else that of a bone or a node of the same name.
    fn path_under(&self, root: &Gd<Node>, skeletons: &[Gd<Skeleton3D>]) -> Option<String> {
        let (node_path, part) = self.path.split_at(self.path.find(':').unwrap_or(self.path.len()));
        let same = root.get_node_or_null(node_path);
        let node = if self.is_bone {
            let mut all =
                same.iter().filter_map(|it| it.clone().try_cast().ok()).chain(skeletons.to_vec());
            all.find(|skeleton: &Gd<Skeleton3D>| skeleton.find_bone(&part[1..]) >= 0)?.upcast()
        } else {
            let name = StringName::from(node_path.rsplit(['/', '%']).next()?);
            let named = |node: &Gd<Node>| (node.get_name() == name).then(|| node.clone());
            same.clone().or_else(|| scene::find_below(root, named))?
        };
        let is_same = same.as_ref() == Some(&node);
        Some(if is_same { self.path.clone() } else { format!("{}{part}", root.get_path_to(&node)) })
    }
}

fn clips_of(library: &Gd<AnimationLibrary>) -> Vec<(StringName, Gd<Animation>)> {
    let named = |name: StringName| Some((name.clone(), library.get_animation(&name)?));
    library.get_animation_list().iter_shared().filter_map(named).collect()
}

/// The model file called `id`, at any depth, or else one in a folder of that name.
fn find_model(folder: &str, id: &str) -> Option<String> {
    let mut folders =
        VecDeque::from_iter(DirAccess::dir_exists_absolute(folder).then(|| GString::from(folder)));
    let mut models = Vec::new();
    while let Some(parent) = folders.pop_front() {
        // Unlike DirAccess, this gives an exported game the names that its files had in the editor.
        for entry in ResourceLoader::singleton().list_directory(&parent).as_slice() {
            let path = parent.path_join(entry);
            let kind = MODEL_KINDS.iter().position(|&kind| entry.get_extension() == kind);
            let is_named = entry.get_basename() == id;
            if entry.ends_with("/") {
                folders.push_back(path);
            } else if let Some(kind) =
                kind.filter(|_| is_named || path.get_base_dir().get_file() == id)
            {
                models.push(((!is_named, kind), path.to_string()));
            }
        }
    }
    models.into_iter().min_by_key(|(rank, _)| *rank).map(|(_, path)| path)
}
