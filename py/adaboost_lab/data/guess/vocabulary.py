"""Words that hint at what a column or a row is for, where its cells cannot. Names are as `name_key` gives them."""

import re

from adaboost_lab.data.values import tidy


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


CLASS_NAMES = _words("label labels class classes classlabel 标签 类别 分类 类标记 类标 标记 类")
TARGET_NAMES = CLASS_NAMES | _words("target y yi 目标")
# These may as well be a ticket's class or a coordinate.
VAGUE_TARGET_NAMES = _words("class y 类别 分类")
OUTCOME_NAMES = _words(
    "outcome response survived survival species variety diagnosis churn churned attrition exited fraud isfraud "
    "spam isspam approved defaulted 结果 诊断 品种"
)
NUMERIC_LABEL_NAMES = _words(
    "price saleprice charges cost sales revenue salary wage value score mpg 价格 房价 销量 得分"
)
REMARK_NAMES = _words("remark remarks note notes comment comments description 备注 说明")
# What a row may stand for. Such a word names an id if "id" or "no" follows it, or if its column counts the rows.
ROW_NOUNS = _words(
    "user cust customer client patient order emp employee account member student record invoice "
    "person subject participant item observation trial day n seq"
)
INDEX_NAMES = _words("id # unnamed0 unnamed01 编号")
ID_NAMES = (
    INDEX_NAMES
    | _words("no nr n° index idx i row rowid rownames rownumber key uuid serial serialno sno slno obs")
    | _words("pid rid tid sample case point example instance name 序号 样本 姓名")
    | {noun + ending for noun in ROW_NOUNS for ending in ("id", "no", "num", "number")}
)
# As the last of several words.
ID_ENDINGS = _words("id no number # 号")
WEIGHT_NAMES = _words(
    "sampleweight sampleweights initialweight startingweight 权值 初始权值 初始权重 样本权重 样本权值"
)
# These may as well be what a thing weighs.
VAGUE_WEIGHT_NAMES = _words("weight weights w 权重")
TIME_WORDS = _words("t yr year month week day date time hour minute second age period 年 月 日 时")
POSTCODE_ENDINGS = ("zip", "zipcode", "postcode", "postalcode", "plz", "邮编", "邮政编码")
STATISTIC_NAMES = {
    "sum": _words("total totals subtotal grandtotal sum summe gesamt 合计 总计 总和 小计"),
    "mean": _words("average mean mittelwert 平均 平均值"),
    "median": _words("median 中位数"),
    "min": _words("min minimum 最小值"),
    "max": _words("max maximum 最大值"),
    "std": _words("std stdev stddev standarddeviation 标准差"),
    "size": _words("count"),
}

POSITIVE = _words("yes y true t + +ve positive pos present ja oui si sí да 是 正 正例 正类 好 有 对 真 阳性 예 はい")
NEGATIVE = _words("no n false - -ve negative neg absent none nein non нет 否 负 反 负例 反例 负类 坏 无 错 假 阴性")
NEGATIONS = _words("not no non un in ab dis 不 非 未 无")


def name_key(name: str) -> str:
    """What all spellings of one column name share: Sepal.Length, sepal_length and "Sepal length"."""
    return "".join(filter(str.isalnum, tidy(name).casefold())) or name.strip()


def name_words(name: str) -> list[str]:
    """The words of median_house_value or AttritionFlag. Each Chinese character is a word."""
    return [word.casefold() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\x00-\x7f]|#", name)]


def is_postcode_name(name: str) -> bool:
    return name_key(name).endswith(POSTCODE_ENDINGS)


def is_date_name(name: str) -> bool:
    """Not "paid to date", which is an amount."""
    words = name_words(name)
    return ("date" in words and "to" not in words) or "datum" in words or "日期" in name
