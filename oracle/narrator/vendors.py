"""How the nine providers differ. Model names change too often to be listed here."""

from typing import Literal, NamedTuple


class Vendor(NamedTuple):
    title: str
    base_url: str
    key_variable: str | None
    local: bool = False  # needs no key, and compiles a schema's bounds into its grammar
    protocol: Literal["chat", "messages"] = "chat"
    token_field: str = "max_tokens"
    asks_usage: bool = False  # takes `stream_options`, which some of the others reject


VENDORS = {
    "openai": Vendor(
        "OpenAI",
        "https://api.openai.com/v1",
        "OPENAI_API_KEY",
        token_field="max_completion_tokens",
        asks_usage=True,
    ),
    "anthropic": Vendor("Anthropic", "https://api.anthropic.com/v1", "ANTHROPIC_API_KEY", protocol="messages"),
    "mistral": Vendor("Mistral", "https://api.mistral.ai/v1", "MISTRAL_API_KEY"),
    "openrouter": Vendor("OpenRouter", "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
    "groq": Vendor("Groq", "https://api.groq.com/openai/v1", "GROQ_API_KEY", token_field="max_completion_tokens"),
    "gemini": Vendor("Gemini", "https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY"),
    "ollama": Vendor("Ollama", "http://localhost:11434/v1", None, local=True, asks_usage=True),
    "lmstudio": Vendor("LM Studio", "http://localhost:1234/v1", "LM_API_TOKEN", local=True, asks_usage=True),
    "llamacpp": Vendor("llama.cpp", "http://localhost:8080/v1", "LLAMA_API_KEY", local=True, asks_usage=True),
}
