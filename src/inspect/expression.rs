//! Constant scalar expressions, in `#if`, array sizes and `const` declarations.

use super::fault::Result;
use super::limits::NESTING;
use super::tokens::{Cursor, Token};
use crate::Code;

/// A `bool` is an `Int`. An `Int` saturates, so that an overflow meets a limit instead of wrapping into range.
#[derive(Clone, Copy, Debug)]
pub enum Value {
    Int(i64),
    Uint(u32),
    Float(f32),
}
use Value::{Float, Int, Uint};

impl Value {
    pub fn is_true(self) -> bool {
        self.real() != 0.0
    }

    pub fn whole(self) -> Option<i64> {
        match self {
            Int(value) => Some(value),
            Uint(value) => Some(value.into()),
            Float(_) => None,
        }
    }

    fn real(self) -> f64 {
        match self {
            Int(value) => value as f64,
            Uint(value) => value.into(),
            Float(value) => value.into(),
        }
    }

    /// As the constructor of the scalar type `name` gives it.
    pub fn convert(self, name: &str) -> Option<Self> {
        Some(match (name, self) {
            ("int", Uint(value)) => Int((value as i32).into()),
            ("int", _) => Int(self.real() as i64),
            ("uint", _) => Uint(self.real() as i64 as u32),
            ("float", _) => Float(self.real() as f32),
            ("bool", _) => Int(self.is_true().into()),
            _ => return None,
        })
    }
}

/// Gives the value of a name.
type Names<'n> = &'n dyn Fn(&Token) -> Result<Value>;

/// Loosest first.
#[rustfmt::skip]
const OPERATORS: [&[&str]; 11] = [
    &["||"], &["^^"], &["&&"], &["|"], &["^"], &["&"], &["==", "!="], &["<", ">", "<=", ">="], &["<<", ">>"],
    &["+", "-"], &["*", "/", "%"],
];

pub fn evaluate(cursor: &mut Cursor, names: Names) -> Result<Value> {
    Evaluator { cursor, names, depth: 0 }.conditional()?
}

struct Evaluator<'e, 'a> {
    cursor: &'e mut Cursor<'a>,
    names: Names<'e>,
    depth: usize,
}

/// The outer error is one of syntax. The inner is one of value, which a branch not taken may have.
type Parsed = Result<Result<Value>>;

impl Evaluator<'_, '_> {
    fn nested(&mut self, parse: fn(&mut Self) -> Parsed) -> Parsed {
        self.depth += 1;
        self.cursor.peek().within(self.depth, NESTING, "levels in an expression")?;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn conditional(&mut self) -> Parsed {
        let condition = self.binary(0)?;
        if !self.cursor.eat("?") {
            return Ok(condition);
        }
        let yes = self.nested(Self::conditional)?;
        self.cursor.expect(":")?;
        let no = self.nested(Self::conditional)?;
        Ok(condition.and_then(|condition| if condition.is_true() { yes } else { no }))
    }

    fn binary(&mut self, loosest: usize) -> Parsed {
        let mut left = self.unary()?;
        let level_of = |token: &Token| OPERATORS.iter().position(|level| level.contains(&&*token.text));
        while let Some(level) = level_of(self.cursor.peek()).filter(|&level| level >= loosest) {
            let operator = self.cursor.take();
            let right = self.binary(level + 1)?;
            left = left.and_then(|left| match (&*operator.text, left.is_true()) {
                ("||", true) | ("&&", false) => Ok(Int(left.is_true().into())),
                _ => apply(&operator, left, right?),
            });
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed {
        let token = self.cursor.take();
        let (operator, left) = match &*token.text {
            "+" => ("+", 0),
            "-" => ("-", 0),
            "~" => ("^", -1),
            "!" => ("==", 0),
            _ => return self.primary(&token),
        };
        Ok(self.nested(Self::unary)?.and_then(|right| apply(&Token::new(operator, token.at), Int(left), right)))
    }

    fn primary(&mut self, token: &Token) -> Parsed {
        if token.is("(") {
            let inner = self.nested(Self::conditional)?;
            return self.cursor.expect(")").map(|()| inner);
        }
        if !token.is_name() {
            return number(&token.text).map(Ok).ok_or_else(|| token.expected("a number"));
        }
        if self.cursor.eat("(") {
            let mut arguments = vec![self.nested(Self::conditional)?];
            while self.cursor.eat(",") {
                arguments.push(self.nested(Self::conditional)?);
            }
            self.cursor.expect(")")?;
            return Ok(arguments.into_iter().collect::<Result<Vec<_>>>().and_then(|values| call(token, &values)));
        }
        if self.cursor.peek().is(".") || self.cursor.peek().is("[") {
            let cause = format!("only scalar constants are evaluated, not a part or the length of `{}`", token.text);
            return Err(token.fault(Code::Unsupported, cause));
        }
        Ok(match &*token.text {
            "true" | "false" => Ok(Int(token.is("true").into())),
            _ => (self.names)(token),
        })
    }
}

fn number(text: &str) -> Option<Value> {
    let lower = text.to_ascii_lowercase();
    let whole = lower.strip_suffix('u').unwrap_or(&lower);
    let (digits, radix) = match whole.strip_prefix("0x") {
        Some(digits) => (digits, 16),
        None if whole.contains(['.', 'e']) => return lower.trim_end_matches(['l', 'f']).parse().ok().map(Float),
        None => (whole, if whole.starts_with('0') { 8 } else { 10 }),
    };
    let value = match i64::from_str_radix(digits, radix) {
        Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => i64::MAX,
        parsed => parsed.ok()?,
    };
    Some(u32::try_from(value).ok().filter(|_| lower.ends_with('u')).map_or(Int(value), Uint))
}

fn apply(operator: &Token, left: Value, right: Value) -> Result<Value> {
    let (x, y) = (left.real(), right.real());
    let truth = match &*operator.text {
        "||" | "&&" => right.is_true(),
        "^^" => left.is_true() != right.is_true(),
        "==" => x == y,
        "!=" => x != y,
        "<" => x < y,
        ">" => x > y,
        "<=" => x <= y,
        ">=" => x >= y,
        text => {
            let value = match left.whole().zip(right.whole()) {
                Some((a, b)) => whole_arithmetic(text, a, b).map(|value| match (left, right) {
                    (Uint(_), _) | (_, Uint(_)) => Uint(value as u32),
                    _ => Int(value),
                }),
                None => real_arithmetic(text, x, y).map(|value| Float(value as f32)),
            };
            return value.ok_or_else(|| operator.invalid(format!("`{x} {text} {y}` has no value")));
        }
    };
    Ok(Int(truth.into()))
}

fn whole_arithmetic(operator: &str, a: i64, b: i64) -> Option<i64> {
    match operator {
        "+" => Some(a.saturating_add(b)),
        "-" => Some(a.saturating_sub(b)),
        "*" => Some(a.saturating_mul(b)),
        "/" => a.checked_div(b),
        "%" => a.checked_rem(b),
        "<<" => (0..63).contains(&b).then(|| a.saturating_mul(1 << b)),
        ">>" => (0..63).contains(&b).then(|| a >> b),
        "&" => Some(a & b),
        "|" => Some(a | b),
        _ => Some(a ^ b),
    }
}

fn real_arithmetic(operator: &str, x: f64, y: f64) -> Option<f64> {
    match operator {
        "+" => Some(x + y),
        "-" => Some(x - y),
        "*" => Some(x * y),
        "/" => Some(x / y),
        _ => None,
    }
}

fn call(function: &Token, arguments: &[Value]) -> Result<Value> {
    let min = |a: Value, b: Value| if b.real() < a.real() { b } else { a };
    let max = |a: Value, b: Value| if b.real() > a.real() { b } else { a };
    let value = match (&*function.text, arguments) {
        ("min", &[a, b]) => Some(min(a, b)),
        ("max", &[a, b]) => Some(max(a, b)),
        ("clamp", &[a, low, high]) => Some(min(max(a, low), high)),
        ("abs", &[Int(a)]) => Some(Int(a.saturating_abs())),
        ("abs", &[Float(a)]) => Some(Float(a.abs())),
        ("floor", &[Float(a)]) => Some(Float(a.floor())),
        ("ceil", &[Float(a)]) => Some(Float(a.ceil())),
        (name, &[a]) => a.convert(name),
        _ => None,
    };
    value.ok_or_else(|| function.fault(Code::Unsupported, format!("`{}(...)` is not evaluated here", function.text)))
}
