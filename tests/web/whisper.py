"""OpenAI's smallest Whisper, rewritten for CTranslate2 without PyTorch."""

import json
import shutil
from pathlib import Path

import numpy as np
from ctranslate2.specs import WhisperSpec
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

_SIZES = ("layers", "attention_heads")


def convert(folder):
    def fetch(name):
        return Path(hf_hub_download("openai/whisper-tiny", name))

    shape = json.loads(fetch("config.json").read_text())
    weights = {
        k.removeprefix("model."): v for k, v in load_file(fetch("model.safetensors")).items()
    }

    def dense(spec, *names):
        spec.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        zeros = np.zeros(len(spec.weight) // len(names), np.float32)
        spec.bias = np.concatenate([weights.get(f"{name}.bias", zeros) for name in names])

    def norm(spec, name):
        spec.gamma, spec.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    def attention(spec, name, *groups):
        norm(spec.layer_norm, f"{name}_layer_norm")
        for linear, group in zip(spec.linear, [*groups, ["out"]], strict=True):
            dense(linear, *(f"{name}.{part}_proj" for part in group))

    sizes = [f"{side}_{size}" for side in ("encoder", "decoder") for size in _SIZES]
    model = WhisperSpec(*(shape[size] for size in sizes))
    for side, stack in (("encoder", model.encoder), ("decoder", model.decoder)):
        stack.position_encodings.encodings = weights[f"{side}.embed_positions.weight"]
        norm(stack.layer_norm, f"{side}.layer_norm")
        for number, layer in enumerate(stack.layer):
            name = f"{side}.layers.{number}"
            attention(layer.self_attention, f"{name}.self_attn", "qkv")
            if side == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", "q", "kv")
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            dense(layer.ffn.linear_0, f"{name}.fc1")
            dense(layer.ffn.linear_1, f"{name}.fc2")
    dense(model.encoder.conv1, "encoder.conv1")
    dense(model.encoder.conv2, "encoder.conv2")
    embeddings = weights["decoder.embed_tokens.weight"]
    model.decoder.embeddings.weight = model.decoder.projection.weight = embeddings

    tokenizer = json.loads(fetch("tokenizer.json").read_text())
    words = {id: word for word, id in tokenizer["model"]["vocab"].items()}
    words |= {token["id"]: token["content"] for token in tokenizer["added_tokens"]}
    model.register_vocabulary([words[id] for id in range(len(embeddings))])
    model.config.suppress_ids = shape["suppress_tokens"]
    model.config.suppress_ids_begin = shape["begin_suppress_tokens"]
    model.validate()
    model.optimize(quantization="int8")
    model.save(str(folder))
    shutil.copy(fetch("tokenizer.json"), folder)
    return folder
