//! Making, filling, renaming and dissolving groups. Nothing moves in the picture.

use super::scatter::SCATTERED;
use super::space::{group_in, light_in, object_in};
use super::{Item, Selection, Studio};
use manylights::glam::Vec3A;
use manylights::scene::{Change, Edit, Group, Placement, free_name};
use manylights::{Error, Result, Scene};

const RENAMING: &str = "group.name";

impl Studio {
    /// Puts the selection in a new group, whose origin is in its middle.
    pub fn group_selection(&mut self) -> Result<()> {
        let items = self.roots();
        let Some(first) = items.first() else { return Ok(()) };
        let is_shared =
            |name: &&str| *name != SCATTERED && items.iter().all(|it| it.parent(&self.work.scene) == Some(name));
        let parent = first.parent(&self.work.scene).filter(is_shared);
        let outer = self.work.scene.placement(parent);
        let middle = items.iter().filter_map(|item| self.centre_of(item)).sum::<Vec3A>() / items.len() as f32;
        let position = super::space::carried(&outer, [0.0; 3], middle - outer.world_from_group.translation);
        let group = Group { position, group: parent.map(Into::into), ..Group::default() };
        let name = free_name("Group", &|name| self.work.scene.groups().get(name).is_some());
        let moves = self.moves(&items, Some(&name), &outer.child(&group))?;
        self.add(Edit::from(Change::Group(name.clone(), Some(group.into()))).then(moves), Item::Group(name))
    }

    /// Takes the active group away, and selects what was in it.
    pub fn ungroup(&mut self) -> Result<()> {
        let Some((name, group)) = self.group() else { return Ok(()) };
        let (members, parent) = (members(&self.work.scene, name), group.group.as_deref());
        let edit = self.moves(&members, parent, &self.work.scene.placement(parent))?;
        let edit = edit.then(Change::Group(name.into(), None).into());
        self.edit(None, &|scene| scene.apply(edit.clone()))?;
        self.select_all(members);
        Ok(())
    }

    /// Moves the selection into a group, or out of all.
    pub fn move_into(&mut self, group: Option<&str>) -> Result<()> {
        let mut items = self.roots();
        items.retain(|item| item.parent(&self.work.scene) != group);
        if !items.is_empty() && group == Some(SCATTERED) {
            return Err(kept_for_the_slider());
        }
        if self.is_within_selection(group) {
            return Err(Error::invalid("A group cannot go inside itself."));
        }
        let edit = self.moves(&items, group, &self.work.scene.placement(group))?;
        self.edit(None, &|scene| scene.apply(edit.clone()))
    }

    fn moves(&self, items: &[Item], group: Option<&str>, to: &Placement) -> Result<Edit> {
        let (mut placements, mut edit) = (self.work.scene.placements(), Edit::default());
        for item in items {
            let (from, group) = (placements.of(item.parent(&self.work.scene)), group.map(String::from));
            let change = match item {
                Item::Light(id) => {
                    light_in(self.work.scene.light(*id)?, from, to, group).map(|it| Change::Light(*id, Some(it)))
                }
                Item::Object(id) => {
                    object_in(self.work.scene.object(*id)?, from, to, group).map(|it| Change::Object(*id, Some(it)))
                }
                Item::Group(name) => group_in(self.work.scene.group(name)?, from, to, group)
                    .map(|it| Change::Group(name.clone(), Some(it.into()))),
            };
            let cause =
                || format!("\"{}\" would lose its shape, because a group is stretched unevenly.", self.label(item));
            edit.0.push(change.ok_or_else(|| Error::invalid(cause()))?);
        }
        Ok(edit)
    }

    /// One gesture, however many names the typing passes through.
    pub(super) fn rename_group(&mut self, new: &str) -> Result<()> {
        let before = self.selection_before(RENAMING).clone();
        let Some(Item::Group(old)) = &before.active else { return Ok(()) };
        self.edit(Some(RENAMING), &|scene| match new {
            _ if new == old => Ok(Edit::default()),
            SCATTERED => Err(kept_for_the_slider()),
            _ if new.trim().is_empty() => Err(Error::invalid("A group needs a name.")),
            _ if scene.groups().get(new).is_some() => {
                Err(Error::invalid(format!("There is already a group named \"{new}\".")))
            }
            _ => scene.apply(renaming(scene, old, new)?),
        })?;
        self.work.selection = Selection { id: before.id, ..Selection::of(vec![Item::Group(new.into())]) };
        Ok(())
    }
}

fn kept_for_the_slider() -> Error {
    Error::invalid(format!("\"{SCATTERED}\" belongs to the Lights slider, which replaces what is in it."))
}

/// What lies directly in a group.
fn members(scene: &Scene, name: &str) -> Vec<Item> {
    let is_in = |group: &Option<String>| group.as_deref() == Some(name);
    let mut members = Vec::new();
    members.extend(scene.lights().iter().filter(|(_, it)| is_in(&it.group)).map(|(&id, _)| Item::Light(id)));
    members.extend(scene.objects().iter().filter(|(_, it)| is_in(&it.group)).map(|(&id, _)| Item::Object(id)));
    members.extend(scene.groups().iter().filter(|(_, it)| is_in(&it.group)).map(|(name, _)| Item::Group(name.clone())));
    members
}

fn renaming(scene: &Scene, old: &str, new: &str) -> Result<Edit> {
    let mut edit = Edit::from(Change::Group(new.into(), Some(scene.group(old)?.clone().into())));
    for member in members(scene, old) {
        let group = Some(new.into());
        edit.0.push(match member {
            Item::Light(id) => Change::Light(id, Some(manylights::Light { group, ..scene.light(id)?.clone() })),
            Item::Object(id) => Change::Object(id, Some(manylights::Object { group, ..scene.object(id)?.clone() })),
            Item::Group(name) => Change::Group(name.clone(), Some(Group { group, ..*scene.group(&name)? }.into())),
        });
    }
    Ok(edit.then(Change::Group(old.into(), None).into()))
}
