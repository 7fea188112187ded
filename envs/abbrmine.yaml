# What the jobs need, for `snakemake --sdm conda`. The versions are those of requirements.lock.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - chardet==7.7.0
      - filelock==4.7.0
      - gensim==4.4.0
      - icu4py==1.2.0
      - matplotlib==3.11.2
      - mwxml==0.3.8
      - numba==0.68.1
      - numpy==2.4.6
      - pandas==3.1.2
      - pyarrow==27.0.0
      - pydantic==2.14.4
      - regex==2026.12.23
      - requests==2.34.2
      - scikit-learn==1.9.1
      - scipy==1.17.1
      - tabulate==0.10.0
      - torch==2.13.0
      - tqdm==4.70.2
      - urllib3==2.8.1
      - xopen==2.1.0
