"""Finding what each pronoun stands for."""
