# The User Knowledge Modeling data, by H. T. Kahraman, I. Colak and S. Sagiroglu.
#
# The workbook is not shipped. Get it from the UCI Machine Learning Repository (archive.ics.uci.edu,
# "User Knowledge Modeling"), save it unchanged as data/user-knowledge.xls, and run:
#
#     hclust run config/user-knowledge.yaml
experiments:
  knowledge:
    input: data/user-knowledge.xls
    sheet: Training_Data
    label: UNS
    normalize: none
    metric: [cosine, pearson]
    linkage: centroid
    cut: [{similarity: 0.94}, {clusters: 4}, auto]
