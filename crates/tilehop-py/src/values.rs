//! Python's values as those of a request.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use serde_json::{Map, Value};

/// No option nests nearly so deep. A list that holds itself is cut off here, and is then refused as any other is.
const MAX_DEPTH: usize = 16;

/// `object` as a value. `plain` is the Python function that turns any other type into a built-in one, or raises.
pub fn value_of(object: &Bound<PyAny>, plain: &Bound<PyAny>) -> PyResult<Value> {
    nested(object, plain, 0)
}

fn nested(object: &Bound<PyAny>, plain: &Bound<PyAny>, depth: usize) -> PyResult<Value> {
    let inner = |item: Bound<PyAny>| nested(&item, plain, depth + 1);
    Ok(if let Ok(text) = object.cast::<PyString>() {
        text.to_cow()?.into()
    } else if object.is_none() {
        Value::Null
    } else if let Ok(truth) = object.cast::<PyBool>() {
        truth.is_true().into()
    } else if object.is_instance_of::<PyInt>() {
        let number =
            object.extract::<i64>().map(Value::from).or_else(|_| object.extract::<u64>().map(Value::from));
        number.or_else(|_| object.str().map(|digits| digits.to_string().into()))?
    } else if let Ok(float) = object.cast::<PyFloat>() {
        match float.value() {
            // It is how NumPy and pandas write a cell that is empty.
            float if float.is_nan() && depth > 0 => Value::Null,
            float if float.is_finite() => float.into(),
            float => float.to_string().into(),
        }
    } else if depth >= MAX_DEPTH {
        Value::Array(Vec::new())
    } else if let Ok(list) = object.cast::<PyList>() {
        Value::Array(list.iter().map(inner).collect::<PyResult<_>>()?)
    } else if let Ok(tuple) = object.cast::<PyTuple>() {
        Value::Array(tuple.iter().map(inner).collect::<PyResult<_>>()?)
    } else if let Ok(dict) = object.cast::<PyDict>() {
        let entry = |(key, item): (Bound<PyAny>, Bound<PyAny>)| Ok((key.str()?.to_string(), inner(item)?));
        Value::Object(dict.copy()?.iter().map(entry).collect::<PyResult<Map<_, _>>>()?)
    } else {
        inner(plain.call1((object,))?)?
    })
}
