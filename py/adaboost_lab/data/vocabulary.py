"""Words that hint at what a column or a row is for. Column names are listed as `name_key` gives them."""

import re

from adaboost_lab.data.values import PLAIN_NUMBER, read_date, read_numeral, tidy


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
YES_OR_NO_NAME = re.compile(r"is[_ A-Z]|Is[_ A-Z]|是否")
QUANTITY_NAMES = _words("price saleprice charges cost sales revenue salary value score mpg 价格 房价 销量 得分")
REMARK_NAMES = _words("remark remarks note notes comment comments description 备注 说明")
ID_NAMES = _words(
    "id # no nr n° index idx i row rowid rownames rownumber unnamed0 key uuid serial serialno sno slno obs "
    "pid rid tid sample case point example instance name 编号 序号 样本 姓名"
)
ID_ENDING = re.compile(
    r"(?i:[\W_](?:id|no|number)\.?| #|^unnamed: 0\.\d|号)$|(?<![A-Z])I[dD]$"
    r"|(?i:(?:user|cust(?:omer)?|client|patient|order|emp(?:loyee)?|account|member|student|record|invoice)"
    r"[\W_]?(?:id|no|num|number)\.?)$"
)
WEIGHT_NAMES = _words(
    "sampleweight sampleweights initialweight startingweight 权值 初始权值 初始权重 样本权重 样本权值"
)
# These may as well be what a thing weighs.
VAGUE_WEIGHT_NAMES = _words("weight weights w 权重")
COORDINATE = re.compile(r"x\d*|X\d+")
DATE_NAME = re.compile(r"(?<![A-Za-z])(?<![Tt]o.)(?i:date|datum)(?![a-z])|(?<!To)(?<=[a-z])Date|日期")
POSTCODE_NAME = re.compile(r"(?:zip|post|postal)code$|^zip$|^plz$|邮编|邮政编码")
TIME_NAME = re.compile(r"(?i:year|^yr|month|week|day|date|time|age|period|^t$)|[年月日时]")

POSITIVE = _words("yes y true t + positive pos present ja oui si sí да 是 正 正例 正类 好 有 对 真 阳性")
NEGATIVE = _words("no n false - negative neg absent none nein non нет 否 负 反 负例 反例 负类 坏 无 错 假 阴性")

TEST_SHEET = re.compile(r"\btest|测试", re.IGNORECASE)
TOTAL = re.compile(
    r"(?:grand |sub)?totals?|sum|count|average|mean|median|min(?:imum)?|max(?:imum)?|st(?:d|andard)?\.? ?dev\w*\.?|std"
    r"|summe|gesamt|mittelwert|合计|总计|总和|平均值?|最[大小]值|中位数|标准差",
    re.IGNORECASE,
)
SUBTOTAL = re.compile(r"\b(?:sub)?totals?\b|[小合总]计", re.IGNORECASE)
ROW_COUNT = re.compile(r"[(\[]\d+ rows?\b.*")
UNIT = re.compile(r"[(\[{<].*[)\]}>]|[kmcµ]?[gmslw]|%|°.?|[$€£¥]|usd|eur|min|h|years?|days?|units?|-", re.IGNORECASE)
COMMENT = re.compile(r"\s*(?:#+(?:\s(?!of )|$)|%+(?:\s|$)|//|```)")
# The line under the header of a Markdown or plain-text table.
RULE = re.compile(r"(?=.*(?:---|===|:-|-:|─))[-=:+|\s─-╿]*")
CAPTION = re.compile(r"\s*(?:Table \d+[-.:]|表 ?\d)")


def name_key(name: str) -> str:
    """What all spellings of one column name share: Sepal.Length, sepal_length and "Sepal length"."""
    return re.sub(r"[\W_]", "", tidy(name).casefold()) or name.strip()


def name_words(name: str) -> list[str]:
    """The words of median_house_value or AttritionFlag."""
    return [word.casefold() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\x00-\x7f]+", name)]


def is_number(text: str) -> bool:
    return bool(PLAIN_NUMBER.fullmatch(text) or read_numeral(text))


def is_date(text: str) -> bool:
    return read_date(text) != (None, None)


def starts_with_value(text: str) -> bool:
    """Whether a line of words may be a row whose separators were forgotten."""
    return is_value(text) or any(map(is_value, text.split()[:1]))


def is_value(text: str) -> bool:
    return is_number(text) or is_date(text)
