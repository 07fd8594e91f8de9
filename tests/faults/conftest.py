from tests.harness.scenarios import played, stage

__all__ = ["played", "stage"]
