"""The wizard panel, from which a teacher selects the learner's feedback."""

from glasshead_app.windows.wizard.panel import WizardPanel

__all__ = ["WizardPanel"]
