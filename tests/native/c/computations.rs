//! Transformations are fused, and a mismatch names its parameter.

use super::{HERE, assert_reported, run, with_thread};

const DOUBLING: &str = "\
from reikna import transformations
from reikna.algorithms import PureParallel
from reikna.core import Annotation, Parameter, Transformation, Type
row = Type(np.float32, 4)
double = PureParallel(
    [Parameter('out', Annotation(row, 'o')), Parameter('data', Annotation(row, 'i'))],
    '${out.store_idx}(${idxs[0]}, 2 * ${data.load_idx}(${idxs[0]}));')
scale = transformations.mul_param(row, np.float32)
a, b = thr.array(4, np.float32), thr.to_device(np.arange(4, dtype=np.float32))
";

#[test]
fn a_chain_of_three_transformations_is_one_launch() {
    let chain = "\
shift, square = transformations.add_const(row, 1), transformations.norm_const(row, 2)
double.parameter.data.connect(scale, scale.output, shifted=scale.input, gain=scale.param)
double.parameter.shifted.connect(shift, shift.output, squared=shift.input)
double.parameter.squared.connect(square, square.output, raw=square.input)
thr.allocate = None  # Nothing more can be allocated.
double.compile(thr)(a, b, 10)
print(list(double.signature.parameters), a)
";
    let run = run("chain.py", &with_thread(&format!("{DOUBLING}{chain}")));
    run.completed().unwrap();
    assert_eq!(run.stdout, "['out', 'raw', 'gain'] [ 20.  40. 100. 200.]\n");
    assert_eq!(run.launches.len(), 1);
}

#[test]
fn a_mismatch_names_the_parameter() {
    let other =
        |ty: &str| format!("t = transformations.copy({ty}); double.parameter.data.connect(t, t.output, x=t.input)");
    for (line, code, words) in [
        (other("Type(np.float64, 4)"), "value", "'data' is Type(float32, shape=(4,))"),
        (other("Type(np.float32, 5)"), "value", "'output' is Type(float32, shape=(5,))"),
        ("double.connect('data', scale, 'output', x='input')".into(), "value", "'param' must be connected"),
        ("double.connect('data', scale, 'input', x='output', k='param')".into(), "value", "'data' is not an output"),
        ("double.connect('data', scale, 'output', x='input', out='param')".into(), "value", "'out' is Type"),
        ("double.compile(thr)(a, thr.array(4, np.int32))".into(), "type", "'data' is Type(float32"),
        ("double.compile(thr)(thr.array(3, np.float32), b)".into(), "value", "'out' is Type(float32, shape=(4,))"),
        ("double.compile(thr)(a, np.ones(4, np.float32))".into(), "type", "'data' needs an array on the device"),
        ("double.compile(thr)(a)".into(), "type", "'data' is missing"),
    ] {
        assert_reported("c.py", &with_thread(&format!("{DOUBLING}{line}  # {HERE}\n")), code, words);
    }
}

#[test]
fn a_fault_points_into_its_transformation() {
    for (code_of_it, code, words) in [
        ("${to.store_same}(${source.load_idx}(${idxs[0]} + 1));", "out-of-bounds", "`raw[4]`"),
        ("${source.store_same}(1);", "name", "'source' has no `store_same`"),
    ] {
        let program = format!(
            "{DOUBLING}t = Transformation([Parameter('to', Annotation(row, 'o')), Parameter('source', Annotation(row, 'i'))], '''
            {code_of_it} {HERE}
            ''')\ndouble.parameter.data.connect(t, t.to, raw=t.source)\ndouble.compile(thr)(a, b)\n"
        );
        assert_reported("c.py", &with_thread(&program), code, words);
    }
}
