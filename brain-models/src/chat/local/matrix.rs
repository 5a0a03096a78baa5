//! Quantised weights.

use candle_core::quantized::{GgmlDType, QMatMul, QTensor};
use candle_core::{Device, Module, Result, Tensor};

/// candle's fastest x86 kernels need rows that are a multiple of this.
const FAST_ROW: usize = if cfg!(target_arch = "x86_64") { 256 } else { 32 };
const BLOCK: usize = 32;

/// A tensor as its file holds it.
pub(super) enum Stored {
    Float(Tensor),
    Quantised(QTensor),
}

impl Stored {
    pub(super) fn floats(self) -> Result<Tensor> {
        match self {
            Self::Float(tensor) => tensor.to_dtype(candle_core::DType::F32),
            Self::Quantised(tensor) => tensor.dequantize(&Device::Cpu),
        }
    }
}

pub(super) struct Matrix {
    weights: QMatMul,
    pub rows: usize,
    columns: usize,
    /// The columns of zeros after the real ones.
    padding: usize,
}

impl Matrix {
    pub(super) fn new(stored: Stored) -> Result<Self> {
        let (rows, columns) = match &stored {
            Stored::Float(tensor) => tensor.dims2()?,
            Stored::Quantised(tensor) => tensor.shape().dims2()?,
        };
        let fast = columns.next_multiple_of(FAST_ROW);
        let width =
            if fast <= columns + columns / 2 { fast } else { columns.next_multiple_of(BLOCK) };
        // candle runs the other kinds several times more slowly than Q8_0.
        let is_fast = |kind| match kind {
            GgmlDType::Q8_0 => width == columns,
            GgmlDType::Q4_0 => true,
            _ => kind.block_size() > BLOCK,
        };
        let (weights, padding) = match stored {
            Stored::Quantised(tensor) if is_fast(tensor.dtype()) => (tensor, 0),
            stored => {
                let padded = stored.floats()?.pad_with_zeros(1, 0, width - columns)?;
                (QTensor::quantize(&padded, GgmlDType::Q8_0)?, width - columns)
            }
        };
        Ok(Self { weights: QMatMul::from_qtensor(weights)?, rows, columns, padding })
    }

    /// The product of each row of `input` with each row of the matrix.
    pub(super) fn apply(&self, input: &Tensor) -> Result<Tensor> {
        self.weights.forward(&input.pad_with_zeros(1, 0, self.padding)?)
    }

    pub(super) fn select_rows(&self, indexes: &[u32]) -> Result<Tensor> {
        let rows = self.weights.embedding(&Tensor::new(indexes, &Device::Cpu)?)?;
        rows.narrow(1, 0, self.columns)?.contiguous()
    }
}
