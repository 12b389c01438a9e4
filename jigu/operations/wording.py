"""What the user reads when an action is refused."""

KINDS = {
    "todo": "待办",
    "event": "日程",
    "goal": "目标",
    "reminder": "提醒",
    "fact": "记忆",
    "course": "课程",
    "term": "学期",
    "bells": "上课时间表",
    "routine": "作息",
    "notice_settings": "通知设置",
    "class_change": "调课",
    "day_off": "假期",
    "make_up_day": "调休",
    "absence": "缺勤记录",
    "absence_limit": "缺勤上限",
    "city": "城市",
    "day_plan": "计划",
    "work": "时间段",
    "free_span": "留空",
    "day_limit": "当天上限",
    "learning": "排法",
}

NO_SUCH_RECORD = "没有 {id} 号{kind}，它可能已经删掉了。"
NOTHING_TO_CHANGE = "没说要改哪一项，告诉我改成什么就行。"
NEVER_OCCURS = "按这个重复规则，它一次也不会发生，请核对日期。"
ALREADY_DONE = "「{title}」之前已经完成了。"
NOT_ON_THAT_DAY = "{day.month}月{day.day}日没有「{title}」，请核对日期。"
NO_SUCH_COURSE = "课表里没有「{name}」，发「课表」可以看看有哪些课。"
NO_SUCH_MEETING = "「{name}」在那个时间没有课，发「课表」可以核对一下。"
WHICH_MEETING = "「{name}」一周不止一次，请说明改周几的那一次。"
NOTHING_TO_RESTORE = "{day.month}月{day.day}日没有停课、调课或放假的记录。"
TWO_MEETINGS_THAT_DAY = "「{name}」那天不止一次课，请说明是几点的那一次。"
CLOCK_NEEDS_BOTH_ENDS = "上课时间要同时有开始（start）和结束（end）"
TERM_STARTS_ON_MONDAY = "学期要从第 1 周的周一算起，那一周的周一是 {monday}"
TERM_OVERLAPS_TWO = "这些周跨了两个已有的学期，请核对开学日期和周数。"
NO_SUCH_PERIOD = "上课时间表只有 {count} 节，没有第 {period} 节。"
NOTHING_KEPT_FREE = "那几天没有留空或限量的安排。"
PLAN_HAS_BEGUN = "今天的计划已经开始了，不能整个清掉。想歇着可以说「今天剩下的时间别排了」。"
TOO_MANY_DAYS = "一次最多看 {limit} 天，请缩短范围。"
TOO_FAR_TO_PLAN = "最多能排到 {limit} 天以后，更远的等近一些再排吧。"
NO_TERM = "我还不知道这学期哪天开学，先告诉我「现在是第6周」这样就行。"
NOTHING_TO_MISS = "{day.month}月{day.day}日{when}没有{name}，没有改动。发「课表」可以核对一下。"
AT_THAT_TIME = "那个时间"
ANY_CLASS = "课"
NO_SUCH_ABSENCE = "没找到这条缺勤或请假，发「缺勤记录」可以看看记了哪些。"
WHICH_CITY = "我还不知道你在哪个城市，说「我在杭州」这样就行。"
NO_SUCH_CITY = "没查到「{name}」这个城市，请说地级市的名字，比如「我在杭州」。"
NO_FORECAST = "那天没有预报，我只看得到今天起 16 天的天气。"
WEATHER_UNAVAILABLE = "天气服务这会儿连不上，过一阵再问我吧。"
TOO_MANY_DAYS_TO_DRAW = "一张图最多画 {limit} 天，请缩短范围"
NO_EVENTS_AHEAD = "这个日历里没有今后一年内的日程，请核对文件。"
DEADLINE_ENTRY = "截止：{title}"
NOTHING_TO_UNDO = "没有可以撤销的改动。"

AT_LINE = "第 {line} 行：{cause}"
NOT_JSON = '不是完整的 JSON 对象，每行要像 {"op": "add_todo", "title": "…"} 这样'
UNKNOWN_OP = "没有「{name}」这个操作{hint}。全部操作见 docs/operations.md"
DID_YOU_MEAN = "，是不是想写 {name}"
# By pydantic's type of error.
INVALID = {
    "value_error": "{field}：{error}",
    "missing": "缺少 {field}",
    "extra_forbidden": "没有 {field} 这个字段，请核对拼写",
    "greater_than_equal": "{field} 不能小于 {ge}，收到的是 {input}",
    "less_than_equal": "{field} 不能大于 {le}，收到的是 {input}",
    "literal_error": "{field} 只能是 {expected}，收到的是 {input}",
    "string_too_long": "{field} 太长了，最多 {max_length} 个字",
    "too_short": "{field} 至少要有 {min_length} 项",
    "too_long": "{field} 最多 {max_length} 项",
    "int_type": "{field} 要是整数，收到的是 {input}",
    "int_parsing": "{field} 要是整数，收到的是 {input}",
    "string_type": "{field} 要是文字，收到的是 {input}",
    "bool_parsing": "{field} 要是 true 或 false，收到的是 {input}",
    "tuple_type": "{field} 要是列表，收到的是 {input}",
}
OR = " 或 "
INVALID_OTHERWISE = "{field} 的值不对，收到的是 {input}"

CONFIRM_DELETING = "要删掉这 {count} 项吗？{names}\n回复「确认」或「算了」。"
AND_MORE = "…"
