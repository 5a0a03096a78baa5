//! candle's f32 `BertModel`: the standard for accuracy, and the path for models that int8 does not fit.

use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::bert::{BertModel, Config, HiddenAct};

use crate::Error;
use crate::checkpoint::Checkpoint;
use crate::config::{Activation, Description};
use crate::head::Head;
use crate::text::{GeneralTokenizer, Input};

pub(crate) struct ReferenceModel {
    pub description: Description,
    pub tokenizer: GeneralTokenizer,
    pub head: Option<Head>,
    network: BertModel,
    process: u32,
}

impl ReferenceModel {
    pub(crate) fn new(checkpoint: Checkpoint) -> Result<Self, Error> {
        let head = Head::read(&checkpoint)?;
        let shape = &checkpoint.description.shape;
        let config = Config {
            vocab_size: shape.vocabulary,
            type_vocab_size: shape.token_types,
            max_position_embeddings: shape.max_tokens,
            hidden_size: shape.hidden,
            intermediate_size: shape.intermediate,
            num_attention_heads: shape.heads,
            num_hidden_layers: shape.layers,
            layer_norm_eps: shape.epsilon,
            hidden_act: match shape.activation {
                Activation::Gelu => HiddenAct::Gelu,
                Activation::GeluTanh => HiddenAct::GeluApproximate,
                Activation::Relu => HiddenAct::Relu,
            },
            model_type: None,
            ..Config::default()
        };
        let weights = VarBuilder::from_tensors(checkpoint.tensors, DType::F32, &Device::Cpu);
        let network = BertModel::load(weights, &config)
            .map_err(|error| Error::damaged(&checkpoint.weights_path, error))?;
        Ok(Self {
            description: checkpoint.description,
            tokenizer: checkpoint.tokenizer,
            head,
            network,
            process: std::process::id(),
        })
    }

    /// The last hidden state of the first `wanted` tokens.
    pub(crate) fn forward(&self, input: &Input, wanted: usize) -> Result<Vec<f32>, Error> {
        // A forked child would wait for ever on pool threads that only its parent has.
        if std::process::id() != self.process {
            return Err(Error::inference(
                "an f32 model cannot be used after fork; start a new process instead",
            ));
        }
        let run = || {
            let ids = Tensor::new(input.ids.as_slice(), &Device::Cpu)?.unsqueeze(0)?;
            let types = Tensor::new(input.types.as_slice(), &Device::Cpu)?.unsqueeze(0)?;
            let state = self.network.forward(&ids, &types, None)?;
            state.narrow(1, 0, wanted)?.flatten_all()?.to_vec1()
        };
        run().map_err(Error::inference)
    }
}
