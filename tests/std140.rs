//! The layout rules: known answers, and what must hold of any block.
#![cfg(not(target_arch = "wasm32"))]

use manylights::std140::{Basic, Field, Layout, Order, Scalar, Struct, Type, layout};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::sync::Arc;

const FLOAT: Type = Type::Basic(Basic::FLOAT);
const INT: Type = Type::Basic(Basic::vector(Scalar::Int, 1));
const BOOL: Type = Type::Basic(Basic::vector(Scalar::Bool, 1));
const VEC2: Type = Type::Basic(Basic::vector(Scalar::Float, 2));
const VEC3: Type = Type::Basic(Basic::VEC3);
const MAT4: Type = Type::Basic(Basic::matrix(4, 4));

fn array(element: Type, length: usize) -> Type {
    Type::Array(Box::new(element), length)
}

fn structure(fields: Vec<Field>) -> Type {
    Type::Struct(Arc::new(Struct { name: "S".into(), fields }))
}

fn block(types: impl IntoIterator<Item = Type>) -> Layout {
    layout(&types.into_iter().map(|ty| Field::new("x", ty)).collect::<Vec<_>>())
}

/// The offsets are those that glslang gives.
#[test]
fn what_tutorials_get_wrong() {
    let cases = [
        (vec![VEC3, FLOAT], vec![0, 12], 16),
        (vec![FLOAT, VEC3, FLOAT, MAT4], vec![0, 16, 28, 32], 96),
        (vec![FLOAT, VEC3, MAT4, array(FLOAT, 3), BOOL, INT], vec![0, 16, 32, 96, 144, 148], 160),
        (vec![VEC3, FLOAT, VEC2, MAT4], vec![0, 12, 16, 32], 96),
        (vec![FLOAT, structure(vec![Field::new("x", FLOAT)]), FLOAT], vec![0, 16, 32], 48),
        (vec![FLOAT, Basic::matrix(2, 2).into(), FLOAT], vec![0, 16, 48], 64),
        (vec![array(VEC3, 4), FLOAT], vec![0, 64], 80),
    ];
    for (types, offsets, size) in cases {
        let found = block(types);
        assert_eq!((found.members.iter().map(|member| member.offset).collect(), found.size), (offsets, size));
    }
}

#[test]
fn every_matrix_is_vectors_16_apart() {
    for (columns, rows) in (2..=4).flat_map(|columns| (2..=4).map(move |rows| (columns, rows))) {
        for (order, vectors) in [(Order::ColumnMajor, columns), (Order::RowMajor, rows)] {
            let field = Field { order: Some(order), ..Field::new("m", Basic::matrix(columns, rows)) };
            let member = &layout(&[field]).members[0];
            assert_eq!((member.alignment, member.matrix_stride, member.size), (16, 16, 16 * vectors));
        }
    }
}

#[test]
fn a_size_too_large_to_count_saturates() {
    assert_eq!(block([array(array(MAT4, usize::MAX), 9), FLOAT]).size, usize::MAX);
}

fn fields_of(types: impl Strategy<Value = Type>) -> impl Strategy<Value = Vec<Field>> {
    let order = prop::sample::select(vec![None, Some(Order::RowMajor), Some(Order::ColumnMajor)]);
    prop::collection::vec((types, order).prop_map(|(ty, order)| Field { order, ..Field::new("x", ty) }), 1..6)
}

fn any_type() -> impl Strategy<Value = Type> {
    let scalar = prop::sample::select(vec![Scalar::Float, Scalar::Int, Scalar::Uint, Scalar::Bool]);
    let basic = prop_oneof![
        3 => (scalar, 1..=4_usize).prop_map(|(scalar, length)| Basic::vector(scalar, length)),
        1 => (2..=4_usize, 2..=4_usize).prop_map(|(columns, rows)| Basic::matrix(columns, rows)),
    ];
    basic.prop_map(Type::from).prop_recursive(3, 24, 5, |inner| {
        prop_oneof![
            (inner.clone(), 1..5_usize).prop_map(|(element, length)| array(element, length)),
            fields_of(inner).prop_map(structure),
        ]
    })
}

fn assert_sound(found: &Layout) {
    let mut end = 0;
    for member in &found.members {
        assert_eq!(member.base_offset, end);
        assert!(member.offset % member.alignment == 0 && (end..end + member.alignment).contains(&member.offset));
        match member.ty {
            Type::Basic(basic) if !basic.is_matrix() => {
                assert_eq!(member.size, 4 * basic.rows);
                assert!(member.offset % 16 + member.size <= 16, "a vector crosses a row");
            }
            _ => assert_eq!((member.offset % 16, member.size % 16), (0, 0)),
        }
        member.inner.iter().for_each(assert_sound);
        end = member.offset + member.size;
    }
    assert!(found.size.is_multiple_of(16) && (end..end + 16).contains(&found.size));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(140), failure_persistence: None, ..Default::default() })]

    #[test]
    fn members_are_aligned_apart_and_as_early_as_can_be(fields in fields_of(any_type())) {
        assert_sound(&layout(&fields));
    }

    #[test]
    fn a_member_depends_only_on_those_before_it(fields in fields_of(any_type())) {
        let kept = fields.len() - 1;
        prop_assert_eq!(&layout(&fields).members[..kept], &layout(&fields[..kept]).members[..]);
    }

    #[test]
    fn a_struct_is_laid_out_like_a_block(fields in fields_of(any_type())) {
        prop_assert_eq!(&block([FLOAT, structure(fields.clone())]).members[1].inner, &Some(layout(&fields)));
    }

    #[test]
    fn an_array_is_a_struct_of_its_element_repeated(element in any_type(), length in 1..6_usize) {
        let repeated = block(vec![structure(vec![Field::new("x", element.clone())]); length]);
        let found = block([array(element, length)]);
        prop_assert_eq!((found.size, found.members[0].array_stride), (repeated.size, repeated.members[0].size));
    }
}
