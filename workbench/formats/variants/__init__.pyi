from .detection import looks_like_variant, variant_in_json, variant_in_text, variants_at
from .plain import is_like_a_label

__all__ = ["is_like_a_label", "looks_like_variant", "variant_in_json", "variant_in_text", "variants_at"]
