"""Closed word classes, and words that are frequent in any expository text and so are no terms."""

from functools import cache

_CLASSES = {
    "en": {
        "determiner": """
            a an the this these those each every any some no another its their our your his her my
            whose which both either neither all such it them""",
        "preposition": """
            about above across after against along among around as at before behind below between
            beyond by despite during except for from in inside into like of off on onto outside
            over per since than through throughout toward towards under unlike until upon versus
            via with within without""",
        # A verb usually comes next.
        "verbal": """
            to can cannot could may might must shall should will would do does did i we you he she
            they who not let is are was were be been being am has have had having""",
        "function": """
            and or but nor so yet if unless whether because although though while whereas when
            whenever where wherever why how what whatever that there here then thus hence
            therefore however otherwise instead rather also too very just only even still again
            already always never often sometimes now once ever else well up down out away back
            together itself themselves us me yes etc e.g i.e vs something anything nothing
            everything someone anyone everyone later earlier first last next more most less least
            much almost perhaps maybe""",
        "modifier": """
            one two three four five six seven eight nine ten second third few several many other
            own same different new old good bad better best worse large larger small smaller big
            long short high low certain particular specific various multiple single entire whole
            previous following given original actual current additional possible necessary
            important useful similar common simple easy appropriate correct wrong right available
            able relevant individual separate particular corresponding existing resulting
            remaining underlying final typical usual""",
        "verb": """
            use using used make making made get getting got take taking taken give giving see seen
            look looking need needed want try trying show shown showing mean know known say tell
            think find keep go going come become happen allow provide contain include including
            require discuss discussed explain describe mention cover consider call called add
            adding create creating define defining specify work working put start continue help
            learn talk explore ensure indicate represent refer""",
        "noun": """
            example chapter section figure listing appendix book part way case thing kind sort lot
            bit time number point problem issue question reason idea detail fact situation
            approach concept term word name place end result order addition purpose difference
            restriction preference functionality advantage downside benefit option choice step
            change note summary information topic people person user reader author line amount set
            piece item form""",
    },
    # These classes start with a capital, to tell them from jieba's tags.
    "zh": {
        "Function": """
            是 有 没有 不是 就是 会 能 要 可以 可能 能够 需要 必须 应该 不能 不会 无法 例如
            比如 所示 如下 如果 来 去 到 让 使 做 看 说 想 用 叫 称为 称之为 称作 无需 叫做
            作为 成为 意味着 看到 看看 知道 希望 注意 相同 不同 新 多个 所有 其他 特定 类似
            同样 一样 当前 整个 接下来 实际上 上面 下面 这样 确实 真正 非常""",
        "Verb": """
            使用 进行 提供 包含 包括 允许 讨论 介绍 展示 表示 说明 解释 得到 获得 发生 出现
            导致 开始 继续 尝试 确保 存在 具有 增加 添加 创建 编写 指定 获取 修改 改变 选择
            考虑 理解 了解 学习 决定 帮助 完成 避免 变得 放入 告诉 提到 表明 采用 利用 指向
            存放 新建""",
        "Noun": """
            示例 例子 本例 本章 章节 小节 本节 本书 附录 图表 部分 方式 情况 问题 原因 时候
            时间 内容 概念 细节 东西 地方 结果 过程 功能 信息 名称 名字 意义 目的 区别 步骤
            场景 术语 用户 人们 读者 译者 末尾 结尾 开头""",
    },
}


@cache
def word_classes(language: str) -> dict[str, str]:
    """Return the class of each listed word of a language, "en" or "zh"."""
    return {word: name for name, words in _CLASSES[language].items() for word in words.split()}
