//! Joining the alternatives of a schema into one shape.

use std::mem;

use super::{Field, Record, Shape};

/// The shape that holds each of `alternatives`. With none, or with one that is `Any`, it is `Any`.
pub fn of(alternatives: Vec<Shape>) -> Shape {
    let (mut names, mut records, mut others) = (Vec::new(), Vec::new(), Vec::new());
    let flattened = alternatives.into_iter().flat_map(|shape| match shape {
        Shape::Either(shapes) => shapes,
        shape => vec![shape],
    });
    for shape in flattened {
        match shape {
            Shape::Any => return Shape::Any,
            Shape::Choice(more) => names.extend(more),
            Shape::Record(record) => records.push(record),
            shape => others.push(shape),
        }
    }
    let choice = (!names.is_empty()).then_some(Shape::Choice(names));
    let record = (!records.is_empty()).then(|| Shape::Record(joined(records)));
    let mut shapes: Vec<_> = choice.into_iter().chain(others).chain(record).collect();
    if shapes.len() > 1 { Shape::Either(shapes) } else { shapes.pop().unwrap_or(Shape::Any) }
}

/// One record with the keys of all. A key is required only if each of `records` requires it.
fn joined(mut records: Vec<Record>) -> Record {
    if records.len() == 1 {
        return records.remove(0);
    }
    let all = || records.iter().flat_map(|record| &record.fields);
    let is_unique = |field: &Field| all().filter(|other| other.name == field.name).count() == 1;
    let own_key = |record: &Record| {
        let mut required = record.fields.iter().filter(|field| field.required);
        required.find(|field| is_unique(field)).map(|field| field.name.clone())
    };
    let one_of = records.iter().map(own_key).collect::<Option<Vec<_>>>().into_iter().collect();
    let is_always_required = |name: &str| {
        all().filter(|field| field.required && field.name == name).count() == records.len()
    };
    let required: Vec<_> = all().map(|field| is_always_required(&field.name)).collect();

    let mut fields = Vec::<Field>::new();
    for (field, required) in records.into_iter().flat_map(|record| record.fields).zip(required) {
        match fields.iter_mut().find(|known| known.name == field.name) {
            Some(known) => {
                known.shape = of(vec![mem::replace(&mut known.shape, Shape::Any), field.shape]);
                known.nullable |= field.nullable;
            }
            None => fields.push(Field { required, ..field }),
        }
    }
    Record { fields, one_of }
}
