export interface Device {
  /** Selects this device and no other, such as `sim:gpu:0`. */
  filter: string;
  name: string;
  vendor: string;
  driver: string;
  backend: "webgpu" | "sim";
  kind: "gpu" | "cpu";
  /** Whether programs run here unless told otherwise. */
  default: boolean;
  /** SYCL aspects. They describe what works, emulation included. */
  aspects: string[];
  /** What the device does natively and ndlab otherwise emulates. */
  features: string[];
  limits: { name: string; value: number }[];
}

export interface Options {
  /** A filter string, such as `webgpu` or `sim`. The default is a hardware GPU, or else the simulator. */
  device?: string;
  /** Whether to look for races. By default, only launches on the simulator are checked. */
  check?: boolean;
  /** `sys.argv[1:]`. */
  args?: string[];
  /** Seconds after which a run or a launch ends with a `limit` error. */
  timeLimit?: number;
  /** What `open` and `np.load` can read, by name. */
  files?: Record<string, Uint8Array | string>;
  /** The name that diagnostics show. With `.cl` at its end, the source is OpenCL C. */
  fileName?: string;
}

export interface Diagnostic {
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  /** Counted from 1. Absent if no line is to blame. */
  line?: number;
  column?: number;
  /** The whole diagnostic with its source lines, as a terminal shows it. */
  rendered: string;
}

export interface Report {
  /** Whether no diagnostic is an error. */
  ok: boolean;
  device: string;
  stdout: string;
  stderr: string;
  diagnostics: Diagnostic[];
}

export interface RunReport extends Report {
  /** The program's top-level arrays, by name. */
  arrays: Record<string, NdArray>;
}

/** What `compile` and `launch` reject with when the program is at fault. */
export interface ProgramError extends Error {
  diagnostics: Diagnostic[];
}

export type TypedArray =
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | BigInt64Array
  | BigUint64Array
  | Float32Array
  | Float64Array;

/** Elements in C order. `bool` is held as bytes, `float16` as its bits, and a complex number as two floats. */
export interface NdArray {
  /** NumPy's name, such as `float32`. */
  dtype: string;
  shape: number[];
  data: TypedArray;
}

/** A whole `number` is a Python int. `local` asks for a numba-dpex `LocalAccessor` of that shape. */
export type Argument =
  | number
  | bigint
  | boolean
  | TypedArray
  | { data: TypedArray; shape: number[]; dtype?: string }
  | { local: number[]; dtype: string };

export interface Range {
  /** Work-items along one to three axes, in CUDA too, which rounds them up to whole blocks. */
  global: number[];
  /** Work-items in each group. Without it, ndlab chooses. */
  local?: number[];
}
