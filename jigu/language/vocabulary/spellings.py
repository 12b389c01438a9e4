"""Polite, regional and English forms, each under the plain word that the rules know.

They are replaced before any rule is tried, so one line here serves every kind of sentence.
A title keeps what was typed.
"""

_END = r"(?![^\s,.。!~?\U0001f000-\U0001faff耶哈呀啊])"

SPELLINGS = {
    "你": "您",
    "我们": "咱们 咱(?=学校|班|学院) 俺们",
    "我": "俺 本人(?![简照身到])",
    "了": f"(?<=不.)[啦咯喽啰] (?<=不..)[啦咯喽啰] (?<=[删消停改交完掉])[咯喽啰]{_END}",
    "别": "莫(?=[给要再把删改忘提记]) 甭 不用再(?=给我)",
    "一下": "一哈 (?<=[排看查改记])哈(?![哈尔])(?=.)",
    "几": "(?<=第)好多 好多(?=[点号][钟上下开交?]|节课)",
    "它": "(?<=[将把])其(?![他它余中实])",
    "应该": "应当",
    "搞定": "搞掂晒?",
    "改成": "改做(?=<TIME>)",
    "啥": "啥子",
    "怎么": "咋个 啷个",
    "记着": "记到起 记到(?=[哈啊,\\s]|$) 记着点儿?(?![名外餐])",
    "想": "寻思着? 琢磨着",
    "错了": "(?<=[说整弄搞记])(拐|岔劈?|差|混|反|串)了",
    "下雨": "落雨",
    "调到": "串到",
    "取消": r"\s?cancel(l?ed)?\s?",
    "删除": r"\s?(delete|remove)d?\s?",
    "提交": r"(?<![a-z]\s)submit(ted)?(?![\sa-z]{2})",
    "改": r"\s?(reschedule|move|change|delay|push|postpone|extend)d?\s?(?=[到成])",
    "要": r"\s?takes?\s?(?=<AMOUNT>)",
    "就": r"(only|just)\s(?=<DAY>)",
    "很重要": r"高优(?!先) high\spriority urgent important",
    "不急": r"low\spriority no\srush",
}
