"""The paper: its vocabulary, then one module per lemma, note or theorem."""
