# Every setting, with its default. Edit this file, or give only your changes with --configfile.
# docs/configuration.md has the details.

languages: [en, de, fr, it, es, ru, ja] # Wikipedias to download (about 60 GB); [] for none
corpora: {} # local corpora; replace the {} with lines such as:
#  mywiki: {language: de, dump: path/to/dump.xml.bz2}
#  papers: {language: en, documents: path/to/file-or-folder, gold: path/to/gold.tsv}

seed: 0 # for embeddings, training samples, intervals and permutation tests
shards: auto # jobs for each stage of a corpus; auto gives each 35 to 320 MB of text

download:
  mirror: https://dumps.wikimedia.org # the folder that holds enwiki/, dewiki/ and so on
  date: newest # a run such as 20261101, or the newest finished one, which is then recorded
  folder: downloads # where dumps are kept
  contact: "" # your email address or URL, for the User-Agent header, as Wikimedia asks
  retries: 8 # failures in a row before giving up
  backoff: 5.0 # seconds to wait before a retry, doubling each time
  gigabytes: {} # of a Wikipedia's text, such as {nl: 2.5}, where the estimate that sizes its jobs is wrong

gold:
  sources: [redirects, disambiguation] # the paper's two; add links for a small wiki

candidates:
  passage_words: 10000 # System 2 pairs forms within a document, cut into passages of at most this many words
  near_similarity: 0.25 # least string similarity of forms at most three words apart
  far_similarity: 0.5 # least string similarity of forms further apart
  threshold: 0.05 # least System 2 score, after the shards are merged
  max_per_short: 100 # most System 2 expansions of one short form

vocabulary:
  min_count: 5 # rarer words get no vector
  max_words: 1000000 # the most frequent words that do

cbow:
  dimensions: 300 # length of a word2vec vector
  window: 5 # words of context on each side
  epochs: auto # passes over the corpus; auto makes 5, or as few as 1 to read about 3 billion words in all
  threads: 16 # at most; with 1 the whole pipeline is repeatable

lsa:
  dimensions: 300 # singular vectors kept
  passes: 3 # over the term-by-document matrix; more come closer to the exact SVD

alignment:
  budget: 4096 # alignments tried for a pair; pairs with no more are searched in full
  max_pairs: 100000 # training pairs; a random sample where there are more

combiner:
  inverse_penalty: 1.0 # C of the logistic regression

extended:
  max_per_short: 150 # most proposed expansions of one short form, beside those that the text defines
  from_shipped: true # start from the shipped scorers, which seven languages trained; false starts from nothing
  train_with: [] # other corpora whose gold also trains each corpus's scorer
  max_pairs: 500000 # training pairs, about; a random sample where there are more

evaluation:
  samples: 1000 # bootstrap resamples, and permutations

judging:
  systems: [candidate_scores, alignment] # whose false positives are sampled for section 6.1
  levels: 10 # equal ranges of recall
  pairs_per_level: 20 # sampled from each
  folder: judged # where you save the filled sheet, as {corpus}.tsv or {corpus}.csv

dictionary:
  min_score: 0.75 # least score of an entry
  reviews: reviews # where you save verdicts on entries, as {corpus}.csv, .tsv or .xlsx
  references: [] # glossaries, such as results/en, or sheets of two columns, that suggest meanings for undefined forms
  general: true # whether the shipped general dictionary suggests meanings too

svm: # Xu and Huang's experiments, which `snakemake svm` runs
  labelled: {ab3p: public, bioadi: public} # a JSON Lines or BioC XML file for each set; public downloads it, null drops it
  mirror: https://raw.githubusercontent.com/JoaoLMPereira/acx-acronym-expander/4438525cb69df9f923b1331757a0d38a0dea2396/data # of the public sets
  inverse_penalty: 1.0 # C of the SVM
