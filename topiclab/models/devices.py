"""Whether PyTorch is there, and where it computes."""

import platform
import sys
from importlib import import_module
from importlib.util import find_spec

from topiclab.errors import TopicLabError, first_line

GPU_FAILURES = (TypeError, ValueError, LookupError, RuntimeError, AssertionError)
"""What torch raises when a GPU runs out of memory, or lacks an operation or a driver."""


class TorchUnavailable(TopicLabError):
    """The neural parts cannot run on this computer. Everything else can."""


def is_installed(*modules: str) -> bool:
    """Quick, since it imports nothing."""
    return all(find_spec(module) is not None for module in modules)


def check_installed(*modules: str) -> None:
    missing = [module for module in modules if not is_installed(module)]
    if not missing:
        return
    if sys.platform == "darwin" and platform.machine() == "x86_64":
        raise TorchUnavailable(
            "This needs PyTorch, which is no longer made for Intel Macs. It runs on Windows, on "
            "Linux, and on a Mac with Apple silicon and a Python that is built for it."
        )
    raise TorchUnavailable(
        "This needs PyTorch and its companions, and {module} is not installed. In TopicLab's "
        "folder, and with the Python that runs it, install them with: pip install -r "
        "requirements.txt",
        module=missing[0],
    )


def load_torch() -> None:
    """Import torch, or say why that cannot be done."""
    check_installed("torch")
    try:
        import_module("torch")
    except (ImportError, OSError) as error:
        raise TorchUnavailable(
            "This needs PyTorch, which cannot start on this computer ({reason}). On Windows, "
            "install Microsoft's Visual C++ runtime; otherwise install TopicLab again.",
            reason=first_line(error),
        ) from error


def best_device() -> str:
    import torch

    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def has_bfloat16() -> bool:
    """Whether the processor multiplies bfloat16 itself. Emulating it is slower than float32."""
    import torch

    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
